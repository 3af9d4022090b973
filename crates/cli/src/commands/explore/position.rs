//! What the page shows of a position without any search.

use dotbox_game::{Anchor, Position};
use dotbox_graph::Graph;
use dotbox_solver::analysis::Cut;
use serde_json::{Value, json};

use crate::game::{GameState, words};

/// The moves so far, as `--after` takes them.
pub(super) fn record(GameState { names, game, .. }: &GameState) -> String {
    Vec::from_iter(game.history().iter().map(|cut| names.of(cut.string))).join(" ")
}

pub(super) fn describe(state: &GameState, command: Option<String>) -> Value {
    let GameState { item, names, game, p1, .. } = state;
    let mut coins = roles(game.position());
    // The last cut of one of a coin's strings is the one that took it.
    for cut in game.history() {
        for coin in
            item.graph.ends(cut.string).coins().filter(|&it| game.position().degree(it) == 0)
        {
            coins[coin.index()] = json!({ "role": "taken", "owner": cut.player.to_string() });
        }
    }
    let made = |cut: &Cut| {
        json!({
            "string": cut.string.index(),
            "name": names.of(cut.string),
            "player": cut.player.to_string(),
            "kind": cut.kind.to_string(),
            "note": words::double_deal(cut),
        })
    };
    json!({
        "history": Vec::from_iter(game.history().iter().map(made)),
        "toMove": game.to_move().to_string(),
        "score": { "P1": game.score().p1, "P2": game.score().p2 },
        "initials": p1,
        "result": game.uncut().is_empty().then(|| words::result(game.score())),
        "coins": coins,
        "structure": words::structure(game),
        "record": record(state),
        "command": command,
    })
}

/// The part that each vertex plays, with the coins of its chain, ring or link.
fn roles(graph: &Graph) -> Vec<Value> {
    let (position, bare) = (Position::of(graph), json!({ "role": "bare" }));
    let mut roles = vec![bare; graph.vertex_count()];
    graph.coins().for_each(|coin| roles[coin.index()] = json!({ "role": "loose" }));
    for link in position.links() {
        let role = match link.ends() {
            None => "ring",
            Some([Anchor::Ground, Anchor::Ground]) => "chain",
            Some(_) => "link",
        };
        for coin in link.strings().iter().flat_map(|&string| graph.ends(string).coins()) {
            roles[coin.index()] = json!({ "role": role, "length": link.coins() });
        }
    }
    position.joints().iter().for_each(|coin| roles[coin.index()] = json!({ "role": "joint" }));
    roles
}
