//! Footwork: how game characters move, as a deterministic simulation.
//!
//! Units are metres, seconds and degrees. Y is up and a character faces +Z, so its right is -X.
//! Angles are positive to the right. A module uses only those declared above it.
#![allow(dead_code, unused_imports)]

mod math;

mod params;

mod input;

mod trace;

mod pose;

mod motion;

mod world;

mod locomotion;

mod layers;

mod ragdoll;

mod character;
