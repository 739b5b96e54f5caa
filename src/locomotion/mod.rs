//! The controller, the state machine and the clips it plays.
