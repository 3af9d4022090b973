//! One graph with its name and its parameters.

use dotbox_core::text::brief;

use crate::board::Board;
use crate::family::Member;
use crate::{Graph, TooLarge, edges};

/// What dotbox computes or prints itself. No parameter may have such a name.
const OUR_NAMES: &str = "coins strings winner p1 p2 margin lower upper score value nodes seconds \
                         vertices loops components min_degree max_degree girth diameter triangles \
                         bridges regular bipartite connected nimstring";

pub(crate) fn is_our_name(name: &str) -> bool {
    OUR_NAMES.split(' ').any(|ours| ours.eq_ignore_ascii_case(name))
}

/// One graph, with its name.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// A GRAPH for this graph alone, wherever there is one.
    pub name: String,
    /// The graph.
    pub graph: Graph,
    /// Its family and parameters, if it is just a member of a [`Family`](crate::family::Family).
    pub member: Option<Member>,
    /// The names and values of its parameters: those of a `for`, the other columns of a table, and
    /// those of its families and operations. A name that is there twice cannot be used.
    pub parameters: Vec<(String, String)>,
    /// The value of its GRAPH's open range, if that has one.
    pub open_value: Option<usize>,
    pub(crate) point: Vec<usize>,
    /// Its GRAPH and the values of the ranges there, unless its family and parameters say as much.
    pub(crate) template: Option<(String, Vec<(String, String)>)>,
    /// The board that it is, if it came from a diagram or from moves on a board.
    pub(crate) position: Option<Box<Board>>,
}

impl Item {
    /// A graph of no family, under this name.
    pub fn new(name: impl Into<String>, graph: Graph) -> Self {
        Self { name: name.into(), graph, ..Self::default() }
    }

    /// A graph of no family, named by its strings, as in `edges:0-1,1-1`.
    pub fn from_graph(graph: Graph) -> Self {
        Self::new(edges::name(&graph, false), graph)
    }

    /// As [`Item::from_graph`], but the name has the graph's labels if it can hold them.
    pub(crate) fn written_out(graph: Graph) -> Self {
        Self::new(edges::name(&graph, true), graph)
    }

    /// The board of the classic game that its family stands for, if any. Its graph is the item's.
    pub fn board(&self) -> Option<Board> {
        self.member.as_ref()?.board()
    }

    /// The value of each of the ranges that [`Spec::running`](crate::spec::Spec::running) lists.
    pub fn point(&self) -> &[usize] {
        &self.point
    }

    /// The value of the parameter of this name, in either case.
    ///
    /// # Errors
    /// If no parameter has the name, or several do.
    pub fn parameter(&self, name: &str) -> Result<String, String> {
        let mut found = self.parameters.iter().filter(|(own, _)| own.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (Some((_, value)), None) => Ok(value.clone()),
            (None, _) => Err(format!("{} has no parameter {name}", brief(&self.name))),
            _ => Err(format!(
                "{} has several parameters named {name}; write the one you mean as {{{name}}}, and give its range with --for {name}=...",
                brief(&self.name)
            )),
        }
    }

    /// The family that it was picked from, and the parameters that picked it. Those that follow from
    /// braces are left out.
    pub fn choice(&self) -> (&str, &[(String, String)]) {
        match &self.template {
            Some((graph, values)) => (graph, values),
            None => (self.member.as_ref().map_or("", |it| it.family().name()), &self.parameters),
        }
    }

    /// Parts it from the board that it is, whether by its position or by its family.
    pub(crate) fn with_board(mut self) -> (Self, Option<Board>) {
        let board = self.position.take().map(|board| *board).or_else(|| self.board());
        (self, board)
    }

    /// Puts these parameters first, in place of any with the same names.
    pub(crate) fn under(mut self, first: Vec<(String, String)>) -> Self {
        self.parameters.retain(|own| !first.iter().any(|it| it.0.eq_ignore_ascii_case(&own.0)));
        self.parameters.splice(..0, first);
        self
    }

    pub(crate) fn with(mut self, name: &str, value: usize) -> Self {
        self.parameters.push((name.to_owned(), value.to_string()));
        self
    }

    fn made_of(name: String, graph: Graph, parts: &[Self]) -> Self {
        let parameters = parts.iter().flat_map(|part| part.parameters.clone()).collect();
        Self { parameters, ..Self::new(name, graph) }
    }

    /// The result of an operation. `rest` is what is written after its operands.
    pub(crate) fn operation(name: &str, graph: Graph, operands: &[Self], rest: &[String]) -> Self {
        let written = operands.iter().map(|operand| &operand.name).chain(rest).cloned();
        Self::made_of(format!("{name}({})", Vec::from_iter(written).join("; ")), graph, operands)
    }

    pub(crate) fn union(parts: &[Self]) -> Result<Self, TooLarge> {
        let (mut vertices, mut edges) = (0, Vec::new());
        for Self { graph, .. } in parts {
            edges.extend(graph.edges().map(|(a, b)| (vertices + a, vertices + b)));
            vertices += graph.vertex_count();
        }
        let names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
        Ok(Self::made_of(names.join("+"), Graph::with_vertices(vertices, edges)?, parts))
    }
}

impl From<Member> for Item {
    fn from(member: Member) -> Self {
        let item = Self::new(member.to_string(), member.graph());
        let names = (0..).map_while(|index| member.family().parameter(index));
        let item = names.zip(member.values()).fold(item, |item, (name, &x)| item.with(name, x));
        Self { member: Some(member), ..item }
    }
}
