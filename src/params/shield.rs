//! Parameters of the destructible shield.

group! {
    ShieldParams {
        hits: u32 = 3 [1..=9, "hits"], "Hits to burst",
            "This hit bursts the shield, however much of it is left.";
        redirect: bool = true, "Redirect hits",
            "Moves a central hit out to the rim. Off, a good aim takes a support and the shield collapses at once.";
        redirect_to: f32 = 0.8 [0.0..=1.0, "radius"], "Redirect to",
            "How far out a central hit is moved. The supports reach to about half of the radius.";
        spread: f32 = 0.5 [0.0..=1.0, "share"], "Damage spread",
            "The share of a hit's damage that each neighbour of the struck piece takes.";
        strength: f32 = 12.0 [1.0..=40.0, "damage"], "Piece strength",
            "The spread damage that breaks off a piece of average size. Smaller pieces take less.";
        safe_supports: bool = true, "Spread spares supports",
            "Off, spread damage breaks the central supports too, and the shield collapses early.";
        kick_share: f32 = 1.0 [0.0..=1.0, "share"], "Kick taken by the shield",
            "How much of a kick is spent on bursting the shield. The rest reaches its owner.";
        burst_speed: f32 = 2.6 [0.0..=8.0, "m/s"], "Burst speed",
            "How fast the pieces fly apart. At 0 they only fall.";
        debris_time: f32 = 6.0 [0.5..=30.0, "s"], "Debris time",
            "How long a loose piece lasts before it is cleared away.";
    }
}
