//! How the first part of the WebAssembly asks for the second. `xtask` cuts the module in two, and adds the calls.

use std::cell::OnceCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;

thread_local! {
    static LOADER: OnceCell<Function> = const { OnceCell::new() };
}

/// `loader` must start the second part before it returns, or throw.
#[wasm_bindgen]
pub fn load_rest_with(loader: Function) {
    LOADER.with(|known| _ = known.set(loader));
}

#[wasm_bindgen]
pub fn demand_rest() {
    if let Some(Err(error)) = LOADER.with(|loader| loader.get().map(|loader| loader.call0(&JsValue::NULL))) {
        wasm_bindgen::throw_val(error);
    }
}
