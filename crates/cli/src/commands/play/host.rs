//! A game in the terminal: what each request does, and what is said.

use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use dotbox_core::text::{brief, counted, plain};
use dotbox_graph::StringId;
use dotbox_solver::analysis::{Game, Kind, Player};
use dotbox_solver::{Solver, Watch};

use crate::game::{Advice, GameState, words};

#[derive(Debug)]
pub(super) struct Host<W> {
    pub(super) out: W,
    state: GameState,
    computer: Option<Player>,
    solver: Solver,
    /// How long to think about a position.
    time: Duration,
    /// The last advice, with the uncut strings that it was for, so that no wait is repeated.
    last: Option<(Vec<StringId>, Advice)>,
    /// The moves of `--after`, which cannot be undone.
    given: usize,
    /// Whether the position has changed since it was shown.
    is_stale: bool,
    /// Whether the last position was too large to solve.
    is_guessing: bool,
}

impl<W: Write> Host<W> {
    pub(super) fn new(
        state: GameState,
        computer: Option<Player>,
        solver: Solver,
        time: Duration,
        out: W,
    ) -> Self {
        let given = state.game.history().len();
        Self {
            out,
            state,
            computer,
            solver,
            time,
            last: None,
            given,
            is_stale: true,
            is_guessing: false,
        }
    }

    fn say(&mut self, line: impl Display) -> Result<()> {
        writeln!(self.out, "{}", plain(&line.to_string()))?;
        Ok(self.out.flush()?)
    }

    pub(super) fn welcome(&mut self) -> Result<()> {
        let name = brief(&self.state.item.name);
        match self.computer {
            Some(computer) => self.say(format_args!("{name}: you are {}.", computer.other()))?,
            None => self.say(format_args!("{name}: a game for two."))?,
        }
        self.help()
    }

    pub(super) fn help(&mut self) -> Result<()> {
        let Some(&string) = self.state.game.uncut().first() else { return Ok(()) };
        let example = brief(self.state.names.of(string));
        self.say(format_args!("Type a move, such as {example}, or hint, undo, show or quit."))
    }

    pub(super) fn show(&mut self) -> Result<()> {
        self.is_stale = false;
        if let Some(diagram) = self.state.diagram(std::iter::empty()) {
            return Ok(write!(self.out, "\n{diagram}\n")?);
        }
        let GameState { names, game, .. } = &self.state;
        let lines = words::wrapped(game.uncut().iter().map(|&string| names.of(string)), 70);
        for (line, index) in lines.iter().zip(0..) {
            self.say(format_args!("{:9}{line}", if index == 0 { "Strings:" } else { "" }))?;
        }
        Ok(())
    }

    /// Makes the computer's moves, and asks for a person's. False if the game is over.
    pub(super) fn prompt(&mut self) -> Result<bool> {
        while Some(self.state.game.to_move()) == self.computer {
            let Some(string) = self.advice()?.string else { break };
            self.cut(string)?;
        }
        if self.is_stale {
            self.show()?;
        }
        let game = &self.state.game;
        if game.uncut().is_empty() {
            return Ok(false);
        }
        write!(self.out, "[P1 {}, P2 {}] {}> ", game.score().p1, game.score().p2, game.to_move())?;
        self.out.flush()?;
        Ok(true)
    }

    fn think(&mut self, game: &Game) -> Advice {
        if let Some((_, advice)) = self.last.as_ref().filter(|(uncut, _)| uncut == game.uncut()) {
            return *advice;
        }
        let watch = Watch::new().deadline(Instant::now() + self.time);
        let advice = Advice::on(game, &self.solver, &watch);
        self.last = Some((game.uncut().to_vec(), advice));
        advice
    }

    /// Says so when positions become too large to solve, or small enough.
    fn advice(&mut self) -> Result<Advice> {
        let advice = self.think(&self.state.game.clone());
        let time = humantime::format_duration(self.time);
        match (std::mem::replace(&mut self.is_guessing, advice.margin.is_none()), self.is_guessing)
        {
            (false, true) => self.say(format_args!(
                "The position is too large to solve in {time} (--timeout), so rules of thumb \
                 stand in for perfect play."
            ))?,
            (true, false) => self.say("The position is now solved.")?,
            _ => {}
        }
        Ok(advice)
    }

    fn cut(&mut self, string: StringId) -> Result<()> {
        let before = self.state.game.score();
        let cut = self.state.game.cut(string)?;
        self.is_stale = true;
        let verb = if self.state.board.is_some() { "draws" } else { "cuts" };
        let mut line = format!("{} {verb} {}", cut.player, self.state.names.of(string));
        if cut.kind == Kind::Capture {
            line += &format!(" and takes {}", cut.score.p1 + cut.score.p2 - before.p1 - before.p2);
        }
        line.extend(words::double_deal(&cut).map(|deal| format!(" ({deal})")));
        self.say(line + ".")
    }

    pub(super) fn try_move(&mut self, text: &str) -> Result<()> {
        let before = self.state.game.clone();
        match self.state.names.find(text, before.uncut()) {
            Ok(string) => self.cut(string)?,
            Err(mistake) => return self.say(format_args!("{mistake}.")),
        }
        // The later position is the smaller. If it is too large, the earlier is not tried.
        let Some(rest) = self.advice()?.margin else { return Ok(()) };
        let Advice { string: Some(best), margin: Some(margin) } = self.think(&before) else {
            return Ok(());
        };
        let game = &self.state.game;
        // A coin that changes hands moves the margin by two.
        let lost = (before.final_margin(margin) - game.final_margin(rest)).0.unsigned_abs() / 2;
        if lost > 0 {
            let (lost, best) = (counted(lost as usize, "coin"), self.state.names.of(best));
            let now = words::prospect(game, rest);
            self.say(format!("That throws away {lost}: {best} was best. With best play, {now}."))?;
        }
        Ok(())
    }

    pub(super) fn hint(&mut self) -> Result<()> {
        let Advice { string: Some(string), margin } = self.advice()? else { return Ok(()) };
        let name = self.state.names.of(string);
        self.say(match margin.map(|margin| words::prospect(&self.state.game, margin)) {
            Some(result) => format!("{name} is best. With best play, {result}."),
            None => format!("{name} looks sensible, but that is not proven."),
        })
    }

    /// Takes back a person's last move, and the computer's since.
    pub(super) fn undo(&mut self) -> Result<()> {
        let game = &mut self.state.game;
        let last = game.history().iter().rposition(|cut| Some(cut.player) != self.computer);
        let Some(last) = last.filter(|&last| last >= self.given) else {
            return self.say("There is no move to take back.");
        };
        let string = game.history()[last].string;
        while game.history().len() > last {
            game.undo();
        }
        self.is_stale = true;
        self.say(format!("{} is taken back.", self.state.names.of(string)))
    }

    pub(super) fn farewell(&mut self) -> Result<()> {
        let score = self.state.game.score();
        if self.state.game.uncut().is_empty() {
            self.say(format_args!("The game is over: {}.", words::result(score)))
        } else {
            self.say(format_args!(
                "The game is left unfinished, at P1 {}, P2 {}.",
                score.p1, score.p2
            ))
        }
    }
}
