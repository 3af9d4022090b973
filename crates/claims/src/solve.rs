//! What a check needs of a solver.

use anyhow::Result;
use dotbox_graph::Bounds;
use dotbox_graph::spec::Item;
use dotbox_run::Session;
use dotbox_solver::nimstring::Value;
use dotbox_solver::{Goal, Watch};

/// Whatever solves graphs for a check. Any error from it ends the check.
pub trait Solve {
    /// The bounds proven on each graph, in order. A limit may leave them short of the goal. If
    /// the solver quits, the list may end early.
    fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>>;

    /// The same, but it may take the results of records as given. So no proof may call this.
    fn solve_trusting(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        self.solve(goal, graphs)
    }

    /// The value of Nimstring on a graph, or `None` if a limit stops the search.
    fn nimstring(&mut self, graph: &Item) -> Result<Option<Value>>;

    /// The limits of time on the work that a check does by itself.
    fn watch(&self) -> Watch {
        Watch::new()
    }

    /// Whether it will solve no more, as after an interruption or at a deadline. The check then
    /// ends with a finding on the cases so far.
    fn has_quit(&self) -> bool {
        self.watch().expired().is_some()
    }
}

impl Solve for &Session {
    fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        Ok(self.solve_all(goal, graphs)?.iter().map(|outcome| outcome.bounds).collect())
    }

    fn solve_trusting(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        Ok(self.solve_all_trusting(goal, graphs)?.iter().map(|outcome| outcome.bounds).collect())
    }

    fn nimstring(&mut self, Item { name, graph, .. }: &Item) -> Result<Option<Value>> {
        Ok(self.value(&format!("Nimstring on {name}"), graph)?.value.ok())
    }

    fn watch(&self) -> Watch {
        Session::watch(self).clone()
    }
}
