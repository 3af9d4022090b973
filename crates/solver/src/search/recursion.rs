//! The recursion, for packed positions and for large ones.

use dotbox_core::Margin;
use dotbox_game::contracted::{Counted, Offer, any_margin, settles};

use super::learning::History;
use super::node::{Answer, Candidate, Question, Settled, take_cheapest};
use super::worker::{Halt, Worker};
use crate::bits::Bits;
use crate::simd::{LANES, Simd};
use crate::small::{BLOCKS, MoveLanes, Small};
use crate::table::Table;
use crate::technique::Technique;

/// Positions with fewer links are over so soon that threads keep quiet about them.
const SHARED_LINKS: usize = 12;

/// The stack that the search of a packed position may need, and what that of a large one adds.
const PACKED_STACK: usize = 512 << 10;
const LARGE_STACK: usize = 1 << 10;

/// The working memory for one packed position on the path. It is used again, so that a search does
/// not allocate.
#[derive(Default)]
pub(super) struct Frame<K> {
    pub(super) position: Small,
    /// Its moves, in the blocks that have been looked up.
    pub(super) moves: [MoveLanes; BLOCKS],
    /// Those that are not settled yet.
    pub(super) open: Vec<Candidate<K>>,
    history: History,
}

type Search = Result<Answer, Halt>;

fn with_stack(search: impl FnOnce() -> Search) -> Search {
    stacker::maybe_grow(PACKED_STACK, 4 * PACKED_STACK, search)
}

impl<T: Table, S: Simd> Worker<'_, T, S> {
    /// Inlined, this would make room for a new frame on the stack at every level.
    #[inline(never)]
    fn frame(&mut self) -> Box<Frame<T::Key>> {
        self.frames.pop().unwrap_or_default()
    }

    /// Puts targets to the root until the query is over.
    pub(super) fn search_root(&mut self) -> Result<(), Halt> {
        let root = &self.query.root;
        let mut frame = self.frame();
        let is_packed = self.packer.pack_into(root, &mut frame.position);
        let large = (!is_packed).then(|| self.packer.reduced(root.clone().into()));
        let (key, coins) = match &large {
            Some(large) => (self.packer.key_of_counted(large), large.coins()),
            None => (self.packer.key_of_packed(&frame.position), root.coins()),
        };
        self.query.learn(any_margin(coins));
        let ending = loop {
            let Some(target) = self.query.next_target() else { break Ok(()) };
            let known = self.table.probe(&key, target, any_margin(coins));
            let question = Question { key: &key, target, is_all_node: false };
            let answer = match &large {
                _ if settles(known, target) => Ok(Answer { bounds: known, winners: Bits::EMPTY }),
                Some(large) => self.search_any(large, question),
                None => with_stack(|| self.search_packed(&mut frame, None, question)),
            };
            match answer {
                Ok(answer) => self.query.learn(answer.bounds),
                Err(halt) => break Err(halt),
            }
        };
        self.frames.push(frame);
        ending
    }

    fn search_any(&mut self, position: &Counted, question: Question<T::Key>) -> Search {
        with_stack(|| {
            let mut frame = self.frame();
            let is_packed = Small::fitting(position)
                .is_some_and(|fitting| self.packer.pack_into(&fitting, &mut frame.position));
            if !is_packed {
                self.frames.push(frame);
                return self.search_large(position, question);
            }
            let answer = self.search_packed(&mut frame, None, question);
            self.frames.push(frame);
            answer
        })
    }

    fn search_large(&mut self, position: &Counted, question: Question<T::Key>) -> Search {
        let (start, held_bytes) = (self.count_position()?, self.held_bytes);
        let (mut settled, mut open) = (Settled::new(position.coins(), question.target), Vec::new());
        self.held_bytes += position.bytes() + LARGE_STACK;
        let searched = self.look_at_large(position, &mut settled, &mut open).and_then(|()| {
            let links = position.link_count();
            self.search_moves(
                &question,
                links,
                &mut settled,
                &mut open,
                |worker, candidate, question| {
                    let answer = worker
                        .search_any(&worker.packer.open(position, candidate.link).1, question)?;
                    // The child has other names for its links.
                    Ok(Answer { winners: Bits::EMPTY, ..answer })
                },
            )
        });
        self.held_bytes = held_bytes;
        searched.map(|()| self.conclude(&question, settled, start))
    }

    /// `before` is the history of the position that this one was reached from.
    #[inline(never)]
    fn search_packed(
        &mut self,
        frame: &mut Frame<T::Key>,
        mut before: Option<&mut History>,
        question: Question<T::Key>,
    ) -> Search {
        self.simd.run(
            #[inline(always)]
            || {
                let (start, links) = (self.count_position()?, frame.position.layout.slots.len());
                let mut settled = self.look_ahead(frame, question.target);
                if settled.is_reached() || frame.open.is_empty() {
                    return Ok(self.conclude(&question, settled, start));
                }
                let Frame { position, moves, open, history } = frame;
                self.learner.advise(
                    self.simd,
                    (&position.layout, question.target),
                    open,
                    history,
                    before.as_deref_mut(),
                );
                let mut child = self.frame();
                let searched = self.search_moves(
                    &question,
                    links,
                    &mut settled,
                    open,
                    #[inline(always)]
                    |worker, candidate, question| {
                        let (block, lane) =
                            (&moves[candidate.link / LANES % BLOCKS], candidate.link % LANES);
                        let untouched =
                            child.position.set_to_child(worker.simd, position, block, lane);
                        history.note(candidate.features);
                        let answer = worker.search_packed(&mut child, Some(history), question)?;
                        Ok(Answer { winners: answer.winners & untouched, ..answer })
                    },
                );
                self.frames.push(child);
                searched?;
                if settled.is_reached() {
                    self.learner.review(history, before);
                }
                Ok(self.conclude(&question, settled, start))
            },
        )
    }

    /// Settles the open moves of a position, cheapest first, until one reaches the target. `search`
    /// puts a question to what a move leaves.
    #[inline(always)]
    fn search_moves(
        &mut self,
        &Question { key, target, mut is_all_node }: &Question<T::Key>,
        links: usize,
        settled: &mut Settled,
        open: &mut Vec<Candidate<T::Key>>,
        mut search: impl FnMut(&mut Self, &Candidate<T::Key>, Question<T::Key>) -> Search,
    ) -> Result<(), Halt> {
        let is_shared = self.query.threads > 1 && links >= SHARED_LINKS;
        let may_defer = is_shared && self.techniques.has(Technique::DEFERRING);
        if is_shared {
            self.enter(key, settled);
        }
        let ending = 'moves: loop {
            if settled.is_reached() {
                break Ok(());
            }
            let Some(mut candidate) = take_cheapest(open) else { break Ok(()) };
            if may_defer
                && is_all_node
                && !candidate.is_deferred()
                && self.occupancy.is_taken(&candidate.key)
            {
                open.push(candidate.deferred());
                continue;
            }
            let (offer, mut replies) = (candidate.offer, Bits::EMPTY);
            while !settles(offer.value(candidate.rest), target) {
                let (key, target) = (&candidate.key, offer.question(candidate.rest, target));
                // The table is asked again: a symmetric move, or any search since, may have answered.
                let mut rest = self.table.probe(key, target, candidate.rest);
                if !settles(rest, target) {
                    // A move succeeds when the answer about what it leaves is no.
                    match search(
                        self,
                        &candidate,
                        Question { key, target, is_all_node: !is_all_node },
                    ) {
                        Ok(answer) => {
                            (rest, replies) = (rest.intersect(answer.bounds), answer.winners);
                        }
                        Err(halt) => break 'moves Err(halt),
                    }
                }
                candidate.rest = rest;
            }
            settled.add_move(candidate.link, offer, candidate.rest);
            if !replies.is_empty() && !offer.is_loony() {
                self.refute_commuting(open, offer, replies, target);
            }
            is_all_node = true;
        };
        if is_shared { self.leave(settled, ending) } else { ending }
    }

    /// A move that gave `offer` has failed to each of `replies`. To make one of those first and get
    /// that move in reply leaves the same position, so it fails too, unless it gives less away.
    #[inline(always)]
    fn refute_commuting(
        &self,
        open: &mut [Candidate<T::Key>],
        offer: Offer,
        replies: Bits,
        target: Margin,
    ) {
        for other in open.iter_mut().filter(|other| replies.contains(other.link)) {
            if let Some(lower) = other.offer.rest_when_commuted(offer, target)
                && lower > other.rest.lower
            {
                other.rest.lower = lower;
                self.table.store(&other.key, lower, other.rest, 1);
            }
        }
    }

    /// Stores the bounds of a position whose search began after `start` others.
    #[inline(always)]
    fn conclude(&self, question: &Question<T::Key>, settled: Settled, start: u64) -> Answer {
        let answer = settled.answer(self.techniques);
        self.table.store(question.key, question.target, answer.bounds, self.positions - start);
        answer
    }
}
