//! The order in which a sparse factorisation eliminates its unknowns.
//!
//! Eliminating an unknown couples all its neighbours to each other, and each new coupling is another
//! number to store and to work on (*fill-in*). So we always take the unknown with the fewest
//! neighbours: the *minimum degree* rule (W. Tinney and J. Walker, *Proc. IEEE* 55, 1801, 1967). A
//! chain then has no fill-in at all, and costs in step with its length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each of `count` unknowns in the order of elimination, with the neighbours that it has by then.
/// There is no answer if the factorisation would take more than `most_work` products.
pub fn minimum_degree(
    count: usize,
    couplings: impl Iterator<Item = [usize; 2]>,
    most_work: usize,
) -> Option<Vec<(usize, Vec<usize>)>> {
    let mut neighbours = vec![Vec::new(); count];
    for [a, b] in couplings.filter(|[a, b]| a != b) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let mut queue: BinaryHeap<_> = neighbours.iter().map(Vec::len).zip(0..).map(Reverse).collect();
    let (mut order, mut is_done, mut work) = (Vec::with_capacity(count), vec![false; count], 0_usize);
    while let Some(Reverse((degree, unknown))) = queue.pop() {
        // An unknown is queued again whenever its degree changes, which makes older entries stale.
        if is_done[unknown] || degree != neighbours[unknown].len() {
            continue;
        }
        work = work.checked_add(degree * degree / 2).filter(|work| *work <= most_work)?;
        let own = std::mem::take(&mut neighbours[unknown]);
        for &other in &own {
            let list = &mut neighbours[other];
            list.extend(&own);
            list.retain(|&each| each != unknown && each != other);
            list.sort();
            list.dedup();
            queue.push(Reverse((list.len(), other)));
        }
        is_done[unknown] = true;
        order.push((unknown, own));
    }
    Some(order)
}
