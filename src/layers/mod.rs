//! The layers over locomotion.
