//! The kinds of pose node. A new kind is a file that implements [`crate::graph::PoseNode`], and a line in `kinds!`.

mod body;
mod chains;
mod feet;
mod general;
mod layering;
mod locomotion;
pub mod motion_matching;

pub use body::{Course, Momentum, Neighbour, Offsets, Part, Planting, draw_in, wriggle};
pub use chains::{ChainView, Chains, ChainsNode, Colliders, LINKS, STRANDS, Strand};
pub use feet::{FootGoals, FootLockNode};
pub use fingers::FingersNode;
pub use general::{InertializationNode, MachineNode};
pub use imported_additives::ImportedAdditivesNode;
use locomotion::PlayerNode;
pub use locomotion::{RootYaw, SETTLING_SPEED, Steering};
pub use motion_matching::RootOffset;
pub use physics::PhysicsNode;

kinds! {
    Clip: general::ClipNode;
    Standing: general::StandingNode;
    Blend: general::BlendNode;
    BlendSpace1d: general::BlendSpace1dNode;
    BlendSpace2d: general::BlendSpace2dNode;
    Additive: general::AdditiveNode;
    MaskedLayer: general::MaskedLayerNode;
    Slot: general::SlotNode;
    StateMachine: MachineNode;
    Inertialization: general::InertializationNode;
    LookAt: general::LookAtNode;
    TwoBoneIk: two_bone_ik::TwoBoneIkNode, in two_bone_ik;

    Start: PlayerNode<locomotion::Start>;
    Cycle: PlayerNode<locomotion::Cycle>;
    Stop: PlayerNode<locomotion::Stop>;
    Pivot: PlayerNode<locomotion::Pivot>;
    Turn: PlayerNode<locomotion::TurnInPlace>;
    Strafe: PlayerNode<locomotion::Strafe>;
    Jump: PlayerNode<locomotion::Jump>;
    Montage: PlayerNode<locomotion::MontagePlayer>;
    PlayOn: PlayerNode<locomotion::PlayOn>;
    MotionMatching: motion_matching::MotionMatchingNode;
    PivotTest: locomotion::PivotTestNode;
    RootYaw: locomotion::RootYawNode;
    StrideWarp: locomotion::StrideWarpNode;
    Turbo: locomotion::TurboNode;
    TakeOff: locomotion::TakeOffNode;

    WeaponSet: weapon_set::WeaponSetNode, in weapon_set;
    RollOffset: roll_offset::RollOffsetNode, in roll_offset;
    Fader: fader::FaderNode, in fader;
    Suspension: suspension::SuspensionNode, in suspension;
    Brace: brace::BraceNode, in brace;
    Aim: aim::AimNode, in aim;
    HitReaction: hit_reaction::HitReactionNode, in hit_reaction;
    ImportedAdditives: imported_additives::ImportedAdditivesNode, in imported_additives;
    Variation: variation::VariationNode, in variation;
    Fidget: fidget::FidgetNode, in fidget;
    Lean: lean::LeanNode, in lean;
    Landing: landing::LandingNode, in landing;
    Breathing: breathing::BreathingNode, in breathing;
    FootGoals: feet::FootGoalsNode;
    FootLock: FootLockNode;
    FootIk: feet::FootIkNode;
    RollFit: roll_fit::RollFitNode, in roll_fit;
    Physics: physics::PhysicsNode, in physics;
    Sword: sword::SwordNode, in sword;
    BodyLimits: body::BodyLimitsNode;
    Inertia: body::InertiaNode;
    Fingers: fingers::FingersNode, in fingers;
    Chains: ChainsNode;
}
