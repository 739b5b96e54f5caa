//! Proposes roles for a pack of clips, from their names and from their motion.

use super::cast::cast;
use super::cycle::our_strafe;
use super::names::Name;
use super::role::CUTS;
use super::take::Key;
use super::{ClipUse, Role, RoleKind, Study, examine};
use crate::authoring::library;
use crate::clips::Roles;
use crate::input::Gait;
use crate::math::series::{least, most};
use crate::retarget::AssetLibrary;
use crate::retarget::FileRef;
use crate::retarget::humanoid::Corrections;
use crate::trace::Lying;

/// What it costs that only the motion speaks for a role, and the most that any proposal may cost.
const UNNAMED: f32 = 1.5;
const MOST_COST: f32 = 3.4;
/// A clip that travels faster than this, in m/s, is a run of some kind.
const FASTEST_WALK: f32 = 2.1;
/// Someone who walks or stands keeps their head above this, in metres.
const UPRIGHT: f32 = 1.25;
/// No more clips than this are looked at.
const MOST_CLIPS: usize = 500;

/// A clip in a role that it may suit. The cheapest that does gets the role.
struct Bid {
    wanted: ClipUse,
    cost: f32,
}

/// A clip for each role that some clip of these files suits, in the order of [`Role::all`].
pub fn propose(files: &[(FileRef, Corrections)], assets: &AssetLibrary) -> Vec<ClipUse> {
    let mut bids: Vec<Bid> = clips_of(files, assets).flat_map(|(clip, name)| bids(clip, name, assets)).collect();
    bids.retain(|bid| bid.cost <= MOST_COST);
    bids.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let suits =
        |bid: &&Bid| examine(&bid.wanted, assets).and_then(|study| cast(&study, &mut Roles::default(), assets)).is_ok();
    let mut proposed = Vec::new();
    for role in Role::all() {
        let mut fit = bids.iter().filter(|bid| bid.wanted.role == role).filter(suits);
        let Some(best) = fit.next() else { continue };
        proposed.push(best.wanted.clone());
        if role == Role::Attack(None) {
            // Attacks that are as plainly named take the later cuts of the combo.
            let others = (1..CUTS.len()).zip(fit.take_while(|bid| bid.cost == best.cost));
            proposed.extend(others.map(|(cut, bid)| ClipUse { role: Role::Attack(Some(cut)), ..bid.wanted.clone() }));
        }
    }
    proposed
}

/// A file's only clip goes by the file's name, since tools call theirs "mixamo.com" or "Take 001".
fn clips_of(files: &[(FileRef, Corrections)], assets: &AssetLibrary) -> impl Iterator<Item = (ClipUse, Name)> {
    let clips = files.iter().flat_map(move |(file, corrections)| {
        let model = assets.get(file).filter(|_| assets.humanoid(file, corrections).is_ok());
        let moving = model.iter().flat_map(|model| model.clips.iter().enumerate());
        let moving: Vec<_> = moving.filter(|(_, clip)| clip.seconds - clip.start() > 0.1).collect();
        let stem = file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem);
        let by_file = !Name::new(stem).roles().is_empty();
        let is_alone = moving.len() == 1;
        moving.into_iter().map(move |(clip, animation)| {
            let own = Name::new(animation.name.split_once('|').map_or(&*animation.name, |(_, action)| action));
            let name = if is_alone && by_file || own.is_blank() { Name::new(stem) } else { own };
            (ClipUse { file: file.clone(), clip, corrections: corrections.clone(), ..ClipUse::default() }, name)
        })
    });
    clips.take(MOST_CLIPS)
}

fn bids(clip: ClipUse, mut name: Name, assets: &AssetLibrary) -> Vec<Bid> {
    let study = |role: Role| examine(&ClipUse { role, ..clip.clone() }, assets).ok();
    let (named, gait, way) = (name.roles(), name.gait(), name.way());
    let costs: Vec<(Role, f32)> = match named.first() {
        Some(role) if role.kind() == RoleKind::Cycle => {
            study(Role::Strafe(Gait::Jog, 2)).map_or(Vec::new(), |study| gaits(&study, gait, way))
        }
        Some(Role::Jump) => {
            // Packs split a jump in three, and its middle never touches the ground.
            let leaves_ground = study(Role::Jump).is_some_and(|study| jumps(&study));
            vec![(Role::Jump, f32::from(!leaves_ground)), (Role::Fall, if leaves_ground { f32::INFINITY } else { 0.5 })]
        }
        Some(Role::Turn) => {
            let turn =
                study(Role::Turn).map_or(0.0, |study| (study.facing(study.take.seconds) - study.facing(0.0)).abs());
            vec![
                (Role::Turn, (turn - 90.0).abs() / 90.0),
                (Role::HalfTurn, if turn > 120.0 { 0.0 } else { f32::INFINITY }),
            ]
        }
        Some(_) => named.iter().zip(0_u8..).map(|(&role, rank)| (role, 0.2 * f32::from(rank))).collect(),
        None => {
            let seen = study(Role::Strafe(Gait::Jog, 2)).map_or(Vec::new(), |study| by_motion(&study, name.is_blank()));
            seen.into_iter().map(|(role, cost)| (role, cost + UNNAMED - name.oddness().min(1.0))).collect()
        }
    };
    let bid = |(role, cost): (Role, f32)| Bid { wanted: ClipUse { role, ..clip.clone() }, cost: cost + name.oddness() };
    costs.into_iter().map(bid).collect()
}

/// The cycles or strafes that it could be. A run stands in for a jog that the pack lacks, but never for a walk.
fn gaits(study: &Study, named: Option<Gait>, named_way: Option<usize>) -> Vec<(Role, f32)> {
    let (speed, travel) = (study.markers.speed, study.direction());
    // Hips and eyes wander, so a clip has to be well off straight ahead before it is a strafe.
    let seen = if travel.abs() < 35.0 { 0 } else { ((travel / 45.0).round() as i32).rem_euclid(8) as usize };
    let (way, walks) = (named_way.unwrap_or(seen), named.map_or(speed < FASTEST_WALK, |gait| gait == Gait::Walk));
    let gaits = Gait::ALL.into_iter().filter(|&gait| (gait == Gait::Walk) == walks);
    let bid = |gait: Gait| {
        let (role, ours) = match way {
            0 => (Role::Cycle(gait), library().gaits[gait as usize].speed),
            _ => (Role::Strafe(gait, way), our_strafe(gait, way).speed()),
        };
        let misnamed = named.map_or(0.0, |named| (named as i32 - gait as i32).abs() as f32);
        (role, 0.5 * libm::logf(speed.max(0.01) / ours).abs() + 0.4 * misnamed)
    };
    gaits.filter(|&gait| way == 0 || gait != Gait::Sprint).map(bid).collect()
}

fn jumps(study: &Study) -> bool {
    let heights = study.take.each(|key| key.hips().y);
    study.flight().is_some() && most(heights.iter().copied()) - least(heights) > 0.15
}

/// What a clip looks like. Many things are done standing still, so only one with no name at all is an idle.
fn by_motion(study: &Study, is_nameless: bool) -> Vec<(Role, f32)> {
    let heads = study.take.each(Key::head_height);
    if least(heads.iter().copied()) < UPRIGHT {
        return [Role::Roll, Role::GetUp(Lying::Back), Role::GetUp(Lying::Front)].map(|role| (role, 0.0)).into();
    }
    match study.flight() {
        Some([lifts, lands]) if lands - lifts > 0.35 && is_nameless => vec![(Role::Jump, 0.0)],
        _ if study.markers.speed > 0.4 => gaits(study, None, None),
        _ => is_nameless.then_some((Role::Idle, study.markers.speed)).into_iter().collect(),
    }
}
