//! Public items.
