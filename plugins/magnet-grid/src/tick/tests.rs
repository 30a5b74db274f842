//! Each phase, with values that follow from the default rules: input 8, field 2.5,
//! passing 0.9, across 0.5, threshold 1 and friction 0.25. Pieces are numbered in reading order.

use super::Kind::{External, Internal, Normal};
use super::Source::{Piece, Player, Wall};
use super::*;
use crate::level;
use crate::moves::places_after;

const RIGHT: Cell = STEPS[0];
const DOWN: Cell = STEPS[1];
const LEFT: Cell = STEPS[2];
const WAIT: Cell = Cell::new(0, 0);

/// A tick on a level whose rows are parted by `/`, after some phases.
fn after(phases: u8, rows: &str, input: Cell) -> (Tick, Board) {
    let level = level::read(&rows.replace('/', "\n")).unwrap();
    let mut tick = Tick::new(Rules::default(), &level.places, input);
    (0..phases).for_each(|_| tick.advance(&level.board));
    (tick, level.board)
}

/// A whole tick in which these forces act on these pieces, in place of the player's input.
fn forced(rows: &str, forces: &[(usize, [f64; 2])]) -> (Tick, Board) {
    let (mut tick, board) = after(3, rows, WAIT);
    forces.iter().for_each(|&(piece, force)| tick.give(piece, Player, External, force.into()));
    (tick.finished(&board), board)
}

fn steps((tick, board): &(Tick, Board)) -> Vec<[i32; 2]> {
    places_after(tick, board).iter().zip(&tick.places).map(|(new, old)| (new - old).into()).collect()
}

#[track_caller]
fn check(tick: &Tick, piece: usize, wanted: &[(Source, Kind, [f64; 2])]) {
    let forces = &tick.loads[piece].0;
    let agrees = |(force, &(source, kind, vector)): (&Force, &(Source, Kind, [f64; 2]))| {
        (force.source, force.kind) == (source, kind) && (force.vector - Vec2::from(vector)).norm() < 1e-12
    };
    assert!(forces.len() == wanted.len() && forces.iter().zip(wanted).all(agrees), "{forces:?}");
}

fn outcome(forces: &[(Source, Kind, [f64; 2])]) -> ([f64; 2], f64) {
    let load = forces.iter().map(|&(source, kind, vector)| Force { source, kind, vector: vector.into() });
    let (force, friction) = Tick::default().outcome(&Load(load.collect()));
    (force.into(), friction)
}

#[test]
fn phase_1_clears_all_forces() {
    let (mut tick, board) = after(PHASES, "@ o . *", RIGHT);
    assert!(tick.loads.iter().all(|load| !load.0.is_empty()));
    tick.phase = 0;
    tick.advance(&board);
    assert_eq!(tick.loads, [Load::default(), Load::default()]);
}

#[test]
fn phase_2_joins_the_four_neighbours_of_the_opposite_colour() {
    let (tick, _) = after(2, "@ b r r . / . . . b o / * . r . .", WAIT);
    assert_eq!(tick.joins, [vec![1], vec![2, 0], vec![1], vec![4], vec![3], vec![], vec![]]);
    assert_eq!(tick.groups, [0, 0, 0, 3, 3, 5, 6]);
}

#[test]
fn phase_3_puts_the_weighted_input_on_the_player_alone() {
    let (tick, _) = after(3, "b @ *", LEFT);
    check(&tick, 0, &[]);
    check(&tick, 1, &[(Player, External, [-8.0, 0.0])]);
}

#[test]
fn phase_4_gives_the_field_with_the_sign_of_the_colour() {
    let (tick, _) = after(4, "@ # r *", WAIT);
    check(&tick, 0, &[(Piece(1), External, [-2.5 / 4.0, 0.0])]);
    check(&tick, 1, &[(Piece(0), External, [2.5 * 2.0 / 4.0, 0.0])]);
    check(&after(4, "@ . . b *", WAIT).0, 1, &[(Piece(0), External, [-2.5 * 2.0 / 9.0, 0.0])]);
    check(&after(4, "& * / . b", WAIT).0, 1, &[(Piece(0), External, [1.25 / 2f64.sqrt(); 2])]);
    for rows in ["@ . . . r *", "@ o *", "@ b *"] {
        check(&after(4, rows, WAIT).0, 1, &[]);
    }
}

#[test]
fn phase_5_weakens_a_force_by_each_joins_strength_and_direction() {
    let (strong_to_weak, weak_to_weak) = (0.9 * 3.0 / 4.0, 0.9 * 2.0 / 4.0);
    let (along, _) = after(5, "@ b r *", LEFT);
    check(&along, 1, &[(Piece(0), Internal, [-8.0 * strong_to_weak, 0.0])]);
    check(&along, 2, &[(Piece(1), Internal, [-8.0 * strong_to_weak * weak_to_weak, 0.0])]);
    check(&after(5, "@ B *", DOWN).0, 1, &[(Piece(0), Internal, [0.0, 8.0 * 0.9 * 0.5])]);
}

#[test]
fn loop_of_joins_makes_no_force_grow() {
    let (tick, _) = after(PHASES, "@ B . / B R . / . . *", RIGHT);
    let wanted = [8.0, 8.0 * 0.9, 8.0 * 0.45, 8.0 * 0.9 * 0.45];
    assert!(tick.outcomes.iter().zip(wanted).all(|((force, _), x)| (force - Vec2::x() * x).norm() < 1e-12));
}

#[test]
fn phase_6_passes_a_push_down_a_row_but_not_within_a_group() {
    let (tick, _) = after(6, "@ o o o . o *", RIGHT);
    (1..=3).for_each(|rock| check(&tick, rock, &[(Piece(rock - 1), External, [8.0, 0.0])]));
    check(&tick, 4, &[]);

    let (tick, _) = after(6, "@ b o *", RIGHT);
    check(&tick, 1, &[(Piece(0), Internal, [5.4, 0.0])]);
    check(&tick, 2, &[(Piece(1), External, [5.4, 0.0])]);
}

#[test]
fn phase_7_wishes_for_a_cell_even_if_it_is_blocked() {
    let blocked = after(PHASES, "@ # *", RIGHT);
    assert_eq!((blocked.0.wishes[0], steps(&blocked)), (RIGHT, vec![[0, 0]]));
    assert_eq!(forced("@ *", &[(0, [-1.01, 1.0])]).0.wishes, [LEFT]);
}

#[test]
fn phase_8_cancels_one_axis_so_that_a_piece_slides_along_a_wall() {
    let slid = forced("@ . / # *", &[(0, [3.0, 4.0])]);
    check(&slid.0, 0, &[(Player, External, [3.0, 4.0]), (Wall, Normal, [0.0, -4.0])]);
    assert_eq!((slid.0.outcomes[0], steps(&slid)), ((Vec2::new(3.0, 0.0), 1.0), vec![[1, 0]]));
    // Friction is 0.25 × 4, so a force of 2 does not exceed it and the threshold.
    assert_eq!(steps(&forced("@ . / # *", &[(0, [2.0, 4.0])])), [[0, 0]]);
}

#[test]
fn phase_8_favours_the_stronger_axis_at_a_bare_corner() {
    assert_eq!(steps(&forced("@ . * / . # .", &[(0, [3.0, 4.0])])), [[0, 1]]);
    assert_eq!(steps(&forced("@ . * / . # .", &[(0, [4.0, 3.0])])), [[1, 0]]);
    assert_eq!(steps(&forced("@ . * / . . .", &[(0, [4.0, 3.0])])), [[1, 1]]);
}

#[test]
fn phase_8_passes_a_walls_answer_back_up_a_row() {
    let held = after(PHASES, "@ o o # *", RIGHT);
    check(&held.0, 0, &[(Player, External, [8.0, 0.0]), (Piece(1), Normal, [-8.0, 0.0])]);
    assert_eq!(held.0.outcomes, [(Vec2::zeros(), 2.0); 3]);
    assert_eq!(steps(&held), [[0, 0]; 3]);
}

#[test]
fn phase_9_combines_by_source_and_caps_at_the_strongest() {
    let along_x = |forces: &[(usize, f64)]| {
        let forces = forces.iter().map(|&(source, x)| (Piece(source), External, [x, 0.0]));
        outcome(&forces.collect::<Vec<_>>()).0[0]
    };
    assert_eq!(along_x(&[(0, 5.0), (0, 3.0), (0, -1.0), (0, -2.0)]), 5.0 - 2.0);
    assert_eq!(along_x(&[(0, 5.0), (1, -2.0)]), 3.0);
    assert_eq!(along_x(&[(0, 5.0), (1, 4.0), (2, -2.0)]), 5.0);
    assert_eq!(along_x(&[(0, 3.0), (1, -4.0), (2, -2.0), (3, -2.0)]), -4.0);
    assert_eq!(outcome(&[(Player, External, [5.0, 1.0]), (Piece(0), Internal, [2.0, -3.0])]).0, [5.0, -2.0]);
}

#[test]
fn phase_9_lets_normal_forces_cancel_but_never_reverse() {
    let against = |normal: f64| outcome(&[(Player, External, [4.0, 2.0]), (Wall, Normal, [normal, 0.0])]);
    assert_eq!(against(-3.0), ([1.0, 2.0], 0.75));
    assert_eq!(against(-9.0), ([0.0, 2.0], 1.0));
    assert_eq!(against(9.0), ([4.0, 2.0], 0.0));
}

#[test]
fn stronger_of_two_gets_a_cell_and_none_pass_through_each_other() {
    assert_eq!(steps(&forced("@ . o *", &[(0, [2.0, 0.0]), (1, [-3.0, 0.0])])), [[0, 0], [-1, 0]]);
    assert_eq!(steps(&forced("@ o * / . . .", &[(0, [2.0, 2.0]), (1, [-2.0, 2.0])])), [[0, 0]; 2]);
}

#[test]
fn player_tows_three_in_a_line_and_carries_one_beside() {
    // Along: 5.4, 2.43, 1.09 and 0.49. Across: 2.7 and 0.61.
    assert_eq!(steps(&after(PHASES, "* @ b r b r", LEFT)), [[-1, 0], [-1, 0], [-1, 0], [-1, 0], [0, 0]]);
    assert_eq!(steps(&after(PHASES, "@ b r / . . *", DOWN)), [[0, 1], [0, 1], [0, 0]]);
}

#[test]
fn no_two_pieces_ever_share_a_cell_or_enter_a_wall() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..300 {
        let mut cell = || char::from(b"....#orbRB"[random.random_range(0..10)]);
        let rows: Vec<String> = (0..5).map(|_| (0..6).map(|_| cell()).collect()).collect();
        let (mut tick, board) = after(0, &format!("@....*/{}", rows.join("/")), WAIT);
        for _ in 0..20 {
            let input = STEPS[random.random_range(0..4)];
            tick = Tick::new(tick.rules, &tick.places, input).finished(&board);
            let places = places_after(&tick, &board);
            for (piece, (new, old)) in places.iter().zip(&tick.places).enumerate() {
                let is_alone = piece_at(&places, *new) == Some(piece);
                assert!(is_alone && !board.is_wall(*new) && (new - old).abs().max() <= 1, "{rows:?}");
            }
            tick.places = places;
        }
    }
}
