//! The parameters in the units and signs of game engines.
