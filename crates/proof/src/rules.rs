//! The contracted game: all the game theory that the checker trusts.
//!
//! Each rule is proved in the manual's page on the method, under the heading named here.

use dotbox_core::{Bounds, Graph, Margin};

/// One end of a link: the number of a coin, or one of the two marks below.
type End = u16;
/// Where a loop ends.
pub const GROUND: End = End::MAX - 1;
/// Both ends of a free ring.
pub const RING: End = End::MAX;

/// A run of strings from `a` to `b`, through `coins` coins that have two strings each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    a: End,
    b: End,
    /// The coins along it.
    pub coins: u16,
}

impl Link {
    /// The link between these ends, in either order.
    pub fn new(a: End, b: End, coins: u16) -> Self {
        Self { a: a.min(b), b: a.max(b), coins }
    }

    fn renumbered(self, names: &[End]) -> Self {
        let name = |end: End| if end < GROUND { names[usize::from(end)] } else { end };
        Self::new(name(self.a), name(self.b), self.coins)
    }

    /// Links are listed by `a`, then by `b`, then by `coins`.
    fn rank(&self) -> u64 {
        u64::from(self.a) << 32 | u64::from(self.b) << 16 | u64::from(self.coins)
    }
}

/// A position with no loose coin. Its *joints* are the coins that have three strings or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// The joints are numbered from 0, and there are so many.
    pub(crate) joints: usize,
    /// In order of rank. Parallel links are repeated.
    pub(crate) links: Vec<Link>,
}

impl Position {
    /// The position of these links, between coins that are numbered below `coins` and not loose.
    fn contract(coins: usize, mut links: Vec<Link>) -> Self {
        let mut strings = vec![0_u16; coins];
        for end in ends(&links).filter(|&end| end < GROUND) {
            strings[usize::from(end)] += 1;
        }

        // A coin with two strings becomes part of a link. The joints keep their order.
        let (mut joints, mut names) = (0, Vec::with_capacity(coins));
        for (coin, strings) in (0..).zip(strings) {
            names.push(joints);
            if strings > 2 {
                joints += 1;
            } else if strings == 2 {
                let (one, these) = remove_link_at(&mut links, coin);
                let joined = if one != coin {
                    let (other, those) = remove_link_at(&mut links, coin);
                    Link::new(one, other, these + 1 + those)
                } else if these == 1 {
                    // A ring of two plays as a chain of two (#cancelling-pairs).
                    Link::new(GROUND, GROUND, 2)
                } else {
                    Link::new(RING, RING, these + 1)
                };
                links.push(joined);
            }
        }
        let mut position = Self { joints: joints.into(), links }.renumbered(&names);

        // #cancelling-pairs: two free chains of one coin, two of two, or two rings of three.
        for (end, coins) in [(GROUND, 1), (GROUND, 2), (RING, 3)] {
            let link = Link::new(end, end, coins);
            let first = position.links.partition_point(|other| other.rank() < link.rank());
            let copies = position.links[first..].iter().take_while(|&&l| l == link).count();
            position.links.drain(first..first + copies / 2 * 2);
        }
        position
    }

    /// The same position, with each joint `j` called `names[j]`.
    pub(crate) fn renumbered(mut self, names: &[End]) -> Self {
        self.links.iter_mut().for_each(|link| *link = link.renumbered(names));
        self.links.sort_unstable_by_key(Link::rank);
        self
    }

    /// Writes the position as bytes from which it could be read back, so that different positions
    /// have different spellings. They give the number of joints, and for each link its coins and how
    /// far its pair of ends lies past that of the link before, in the order of rank.
    pub(crate) fn spell(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        let mut write = |mut number: u64| {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        };
        let joints = self.joints as u64;
        let place =
            |end: End| if end < GROUND { end.into() } else { joints + u64::from(end - GROUND) };
        write(joints);
        let mut before = 0;
        for link in &self.links {
            let (pair, coins) =
                (place(link.a) * (joints + 2) + place(link.b), u64::from(link.coins));
            write((pair - before) * 4 + coins.min(3));
            if coins >= 3 {
                write(coins);
            }
            before = pair;
        }
    }

    /// #parity: the margin of a position with c coins lies from −c to c.
    pub(crate) fn any_margin(&self) -> Bounds {
        let on_links: usize = self.links.iter().map(|link| usize::from(link.coins)).sum();
        Bounds::of_coins(self.joints + on_links)
    }

    /// A move opens a link. Equal links give the same move.
    pub(crate) fn moves(&self) -> Vec<Link> {
        let mut moves = self.links.clone();
        moves.dedup();
        moves
    }

    /// #opening-a-link: the coins that one of [`Self::moves`] offers, and the rest of the position.
    pub(crate) fn open(&self, link: Link) -> (Offer, Self) {
        let mut links = self.links.clone();
        links.remove(links.partition_point(|other| other.rank() < link.rank()));
        let coins = i32::from(link.coins);
        let strings_left = |joint| ends(&links).filter(|&end| end == joint).count();

        let offer = if link.a == RING {
            Offer { coins, fee: (coins >= 4).then_some(4) }
        } else if link.a == link.b && link.a < GROUND && strings_left(link.a) == 1 {
            // The link ran from a three-string joint to itself. The joint and its third link fall.
            let (_, stem) = remove_link_at(&mut links, link.a);
            Offer { coins: coins + 1 + i32::from(stem), fee: Some(2) }
        } else {
            Offer { coins, fee: (coins >= 3).then_some(2) }
        };
        (offer, Self::contract(self.joints, links))
    }

    /// The coins on offer to the first player, and the rest of the graph.
    pub(crate) fn start(graph: &Graph) -> (Offer, Self) {
        let (offer, loose) = loose_coins(graph);
        let link = |(a, b)| Link::new(a as End, if a == b { GROUND } else { b as End }, 0);
        let links = graph.edges().filter(|&(a, b)| !loose[a] && !loose[b]).map(link);
        (offer, Self::contract(loose.len(), links.collect()))
    }
}

/// #loose-coins: what the player to move is offered, and whether each vertex is part of that.
pub(crate) fn loose_coins(graph: &Graph) -> (Offer, Vec<bool>) {
    let degree: Vec<_> = graph.vertices().map(|coin| graph.degree(coin)).collect();

    // A coin is loose if all its strings, or all but one, lead to coins found loose before it.
    let mut left = degree.clone();
    let mut loose: Vec<_> = degree.iter().map(|&strings| strings == 1).collect();
    let mut queue: Vec<_> = graph.vertices().filter(|coin| loose[coin.index()]).collect();
    while let Some(coin) = queue.pop() {
        for other in graph.strings_at(coin).flat_map(|string| graph.ends(string).coins()) {
            if !loose[other.index()] {
                left[other.index()] -= 1;
                if left[other.index()] == 1 {
                    loose[other.index()] = true;
                    queue.push(other);
                }
            }
        }
    }

    // Each string is part of the rest, ties two loose coins, or is one that a loose coin hangs by,
    // from the ground or from a coin that stays.
    let (mut pairs, mut hangs) = (vec![], vec![false; degree.len()]);
    for (a, b) in graph.edges() {
        match (loose[a], loose[b]) {
            (false, false) => {}
            (true, true) if a != b => pairs.push((a, b)),
            (true, _) => hangs[a] = true,
            (_, true) => hangs[b] = true,
        }
    }
    let two_hang = pairs.iter().any(|&(a, b)| hangs[a] || hangs[b]);
    let path_of_four = pairs.iter().any(|&(a, b)| degree[a] > 1 && degree[b] > 1);
    let fee = if two_hang { Some(2) } else { path_of_four.then_some(4) };
    let coins = loose.iter().filter(|&&is_loose| is_loose).count() as i32;
    (Offer { coins, fee }, loose)
}

fn ends(links: &[Link]) -> impl Iterator<Item = End> {
    links.iter().flat_map(|link| [link.a, link.b])
}

/// Removes a link at a coin that has one. Gives the link's other end and its coins.
fn remove_link_at(links: &mut Vec<Link>, coin: End) -> (End, u16) {
    let place = links.iter().position(|link| link.a == coin || link.b == coin);
    let link = links.remove(place.expect("the coin's strings were counted"));
    (if link.a == coin { link.b } else { link.a }, link.coins)
}

/// Coins that a player may take. The player takes them all and moves first in the rest, or, if there
/// is a fee, gives so many of them back and makes the opponent move first in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// How many there are.
    pub coins: i32,
    /// How many of them it costs to decline, if that can be done.
    pub fee: Option<i32>,
}

impl Offer {
    /// The margin of the player who is made the offer, given bounds on the margin V of the rest.
    pub fn to_taker(self, rest: Bounds) -> Bounds {
        let (Margin(least), Margin(most)) = (rest.lower, rest.upper);
        let (mut lower, mut upper) = (self.coins + least, self.coins + most);
        if let Some(fee) = self.fee {
            lower = lower.max(self.coins - 2 * fee - most);
            upper = upper.max(self.coins - 2 * fee - least);
            // #loony-bound: the better of the two choices is worth at least their mean.
            lower = lower.max(self.coins - fee);
        }
        Bounds { lower: Margin(lower), upper: Margin(upper) }
    }
}

/// #parity: a margin has the parity of the number of coins, c. `any` runs from −c to c.
pub(crate) fn with_parity(bounds: Bounds, any: Bounds) -> Bounds {
    let excess = |margin: Margin| Margin((margin - any.upper).0.rem_euclid(2));
    Bounds {
        lower: bounds.lower + excess(bounds.lower),
        upper: bounds.upper - excess(bounds.upper),
    }
}
