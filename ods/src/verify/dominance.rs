//! Dominance between the blocks of one region, by Lengauer and Tarjan's algorithm.

use alloc::vec;
use alloc::vec::Vec;

use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::linked_list::ContainsLinkedList;
use pliron::region::Region;
use pliron::result::Result;
use pliron::utils::table::HMap;
use pliron::verify_err;

const NONE: u32 = u32::MAX;

/// Answers whether a block dominates the current one, in constant time.
#[derive(Default)]
pub struct Dominators {
    /// Each reachable block's number in depth-first order. It is empty for a lone block.
    numbers: HMap<Ptr<BasicBlock>, u32>,
    /// By number: where the block's subtree starts in the dominator tree's preorder, and its size.
    subtrees: Vec<(u32, u32)>,
    current: u32,
}

impl Dominators {
    /// Fails if a branch leaves the region.
    pub fn new(ctx: &Context, region: Ptr<Region>) -> Result<Dominators> {
        let blocks = region.deref(ctx);
        let mut count = 0;
        for block in blocks.iter(ctx) {
            count += 1;
            let Some(last) = block.deref(ctx).get_tail() else { continue };
            let last = last.deref(ctx);
            if last.successors().any(|successor| successor.deref(ctx).get_parent_region() != Some(region)) {
                return verify_err!(last.loc(), "a successor must be a block of the same region");
            }
        }
        let Some(entry) = blocks.get_head().filter(|_| count > 1) else { return Ok(Dominators::default()) };

        let mut numbers = HMap::default();
        numbers.reserve(count);
        let (mut parents, mut edges) = (Vec::with_capacity(count), Vec::with_capacity(2 * count));
        let mut pending = vec![(entry, NONE)];
        while let Some((block, from)) = pending.pop() {
            let fresh = parents.len() as u32;
            let number = *numbers.entry(block).or_insert(fresh);
            if from != NONE {
                edges.push((number, from));
            }
            if number == fresh {
                parents.push(from);
                if let Some(last) = block.deref(ctx).get_tail() {
                    pending.extend(last.deref(ctx).successors().map(|successor| (successor, number)));
                }
            }
        }
        Ok(Dominators { numbers, subtrees: subtrees(&immediate_dominators(&parents, edges)), current: 0 })
    }

    /// Makes `block` the current one, and says whether it is reachable.
    pub fn enter(&mut self, block: Ptr<BasicBlock>) -> bool {
        let position = self.numbers.get(&block).map(|&number| self.subtrees[number as usize].0);
        self.current = position.unwrap_or(NONE);
        position.is_some() || self.numbers.is_empty()
    }

    pub fn dominates_current(&self, block: Ptr<BasicBlock>) -> bool {
        self.numbers.get(&block).is_some_and(|&number| {
            let (start, size) = self.subtrees[number as usize];
            (start..start + size).contains(&self.current)
        })
    }
}

/// Blocks go by their depth-first numbers, and each edge is `(to, from)`.
fn immediate_dominators(parents: &[u32], mut edges: Vec<(u32, u32)>) -> Vec<u32> {
    let count = parents.len();
    edges.sort_unstable();
    let identity: Vec<u32> = (0..count as u32).collect();
    let mut forest =
        Forest { ancestors: vec![NONE; count], labels: identity.clone(), semis: identity, path: Vec::new() };
    let mut dominators = vec![0; count];
    // Linked lists of the blocks that wait on each semidominator.
    let (mut buckets, mut next_in_bucket) = (vec![NONE; count], vec![NONE; count]);
    for block in (1..count).rev() {
        while let Some((_, from)) = edges.pop_if(|edge| edge.0 as usize == block) {
            let lowest = forest.lowest(from);
            forest.semis[block] = forest.semis[block].min(forest.semis[lowest as usize]);
        }
        next_in_bucket[block] = core::mem::replace(&mut buckets[forest.semis[block] as usize], block as u32);
        let parent = parents[block];
        forest.ancestors[block] = parent;
        let mut waiting = core::mem::replace(&mut buckets[parent as usize], NONE);
        while waiting != NONE {
            let lowest = forest.lowest(waiting);
            dominators[waiting as usize] =
                if forest.semis[lowest as usize] < forest.semis[waiting as usize] { lowest } else { parent };
            waiting = next_in_bucket[waiting as usize];
        }
    }
    for block in 1..count {
        if dominators[block] != forest.semis[block] {
            dominators[block] = dominators[dominators[block] as usize];
        }
    }
    dominators
}

struct Forest {
    ancestors: Vec<u32>,
    labels: Vec<u32>,
    semis: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    /// The block with the least semidominator on the way to the root, which is compressed.
    fn lowest(&mut self, block: u32) -> u32 {
        let mut at = block as usize;
        while self.ancestors[at] != NONE && self.ancestors[self.ancestors[at] as usize] != NONE {
            self.path.push(at);
            at = self.ancestors[at] as usize;
        }
        while let Some(at) = self.path.pop() {
            let ancestor = self.ancestors[at] as usize;
            if self.semis[self.labels[ancestor] as usize] < self.semis[self.labels[at] as usize] {
                self.labels[at] = self.labels[ancestor];
            }
            self.ancestors[at] = self.ancestors[ancestor];
        }
        self.labels[block as usize]
    }
}

/// A dominator always has a lower number than what it dominates, so two passes lay the tree out.
fn subtrees(dominators: &[u32]) -> Vec<(u32, u32)> {
    let mut subtrees = vec![(0, 1); dominators.len()];
    for block in (1..dominators.len()).rev() {
        subtrees[dominators[block] as usize].1 += subtrees[block].1;
    }
    let mut next_free = vec![1; dominators.len()];
    for block in 1..dominators.len() {
        let start = next_free[dominators[block] as usize];
        next_free[dominators[block] as usize] += subtrees[block].1;
        subtrees[block].0 = start;
        next_free[block] = start + 1;
    }
    subtrees
}
