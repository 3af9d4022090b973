//! The server of `dotbox explore`. The tests of its page are in `explorer/tests`.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Live, dotbox};

struct Server {
    live: Live,
    /// Such as `127.0.0.1:8000`.
    host: String,
}

impl Server {
    fn start(arguments: &str) -> Self {
        Self::start_in(Path::new("."), arguments)
    }

    fn start_in(folder: &Path, arguments: &str) -> Self {
        let mut live = Live::start(folder, &format!("explore --no-open --threads 1 {arguments}"));
        let line = live.line();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|it| it.strip_suffix("/\n"));
        Self { live, host: format!("127.0.0.1:{}", port.expect(&line)) }
    }

    /// The status, the headers and the body.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{rest}").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.to_owned(), body.to_owned())
    }

    fn post(&self, body: &str) -> (u16, String) {
        let (status, _, body) = self.send("POST /api", &format!("Host: {}", self.host), body);
        (status, body)
    }

    #[track_caller]
    fn ask(&self, request: Value) -> Value {
        let (status, body) = self.post(&request.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, request: Value, cause: &str) {
        let (status, body) = self.post(&request.to_string());
        assert!(status == 400 && body.contains(cause), "{request}: {status} {body}");
    }

    fn position(&self, at: Value) -> Value {
        self.ask(json!({ "ask": "position", "at": at }))
    }

    /// The last report of a search, and the limit that ended it.
    fn search(&self, task: &str, at: Value) -> (Value, Value) {
        let mut report = Value::Null;
        loop {
            let mut news = self.ask(json!({ "ask": "search", "id": "it", "task": task, "at": at }));
            report = if news["report"].is_null() { report } else { news["report"].take() };
            if news["ended"] == true {
                return (report, news["limit"].take());
            }
        }
    }
}

/// What a pointer finds in each item of a list, as a cell of CSV.
fn cells(list: &Value, pointer: &str) -> Vec<String> {
    let cell = |item: &Value| item.pointer(pointer).unwrap().to_string().replace('"', "");
    list.as_array().unwrap().iter().map(cell).collect()
}

#[test]
fn values_lines_and_reviews_are_those_of_the_commands() {
    let server = Server::start("");
    for (graph, record) in [
        ("balloon:10", "1-2"),
        ("triangles:4", "2-3 3-4 0-1 0-0"),
        ("board:2x3", "a1b1 b1b2 a1a2"),
        ("edges:a-b,a-b,b-b,b-c,c-a,c-c", "b-a"),
        ("DQc", "0-2"),
    ] {
        let at = || json!({ "graph": graph, "record": record });
        let run = |command| dotbox(&format!("{command} {graph} --after '{record}' --format csv"));
        let ((values, limit), moves) = (server.search("values", at()), run("moves").exits(0));
        assert_eq!(limit, Value::Null);
        for (pointer, column) in [
            ("/worth/lower", "margin"),
            ("/worth/upper", "margin"),
            ("/optimal", "optimal"),
            ("/kind", "kind"),
            ("/class", "class"),
        ] {
            assert_eq!(cells(&values["moves"], pointer), moves.column(column), "{graph} {column}");
        }
        for column in ["value", "winner"] {
            assert_eq!(values["nimstring"][column], run("nimstring").column(column)[0], "{graph}");
        }

        let names = server.ask(json!({ "ask": "graph", "graph": graph }))["names"].take();
        let named = |task| {
            let cuts = cells(&server.search(task, at()).0["cuts"], "").into_iter();
            cuts.map(|cut| names[cut.parse::<usize>().unwrap()].clone()).collect::<Vec<_>>()
        };
        let line = run("moves --line").column("move");
        assert_eq!(
            (named("line"), named("move")[0].clone()),
            (line.iter().map(|it| json!(it)).collect(), json!(line[0]))
        );

        let (steps, review) = (server.search("review", at()).0["steps"].take(), run("review"));
        for column in ["margin", "lost", "best"] {
            assert_eq!(cells(&steps, &format!("/{column}")), review.column(column), "{graph}");
        }

        let svg = server.ask(json!({ "ask": "picture", "at": at(), "values": [], "tikz": false }));
        assert_eq!(svg, dotbox(&format!("draw {graph} --after '{record}'")).stdout);
    }
}

#[test]
fn each_coin_has_its_owner_or_its_part() {
    let at = json!({ "graph": "path:3+chain:1+cycle:2+theta:1,1,2+empty:1", "record": "0-1" });
    let coins = Server::start("").position(at)["coins"].take();
    let roles = "taken loose loose chain ring ring joint joint link bare";
    assert_eq!(cells(&coins, "/role").join(" "), roles);
    assert_eq!((&coins[0]["owner"], &coins[4]["length"]), (&json!("P1"), &json!(2)));
}

#[test]
fn a_limit_ends_a_search_with_what_is_known() {
    let k21 = || json!({ "graph": "complete:21" });
    let server = Server::start("--timeout 300ms");
    assert_eq!(server.search("values", k21()).1, "ran out of time (--timeout)");
    assert_eq!(server.search("move", k21()).0["proven"], false);
    let (values, limit) = Server::start("--table exact --memory 1M").search("values", k21());
    assert_eq!(limit, "ran out of memory (--memory)");
    assert!(values["position"]["result"].is_null() && values["nimstring"].is_null());
}

#[test]
fn one_search_does_not_wait_for_another() {
    let server = Server::start("--memory 64M");
    let hard = json!({ "ask": "search", "id": "hard", "task": "values", "at": { "graph": "complete:14" } });
    assert_eq!(server.ask(hard)["ended"], Value::Null);
    let (values, _) = server.search("values", json!({ "graph": "wheel:4" }));
    assert_eq!(values["position"]["result"], "P1 wins 4-1");
}

#[test]
fn a_graph_is_stepped_and_edited_with_the_moves_that_still_apply() {
    let server = Server::start("");
    let steps = server.ask(json!({ "ask": "graph", "graph": "add(wheel:3; 0-1)" }))["steps"].take();
    let up = "add(wheel:4; 0-1)";
    assert_eq!(steps, json!([{ "name": "n", "value": 3, "less": null, "more": up }]));
    let kept = server.position(json!({ "graph": "wheel:4", "kept": ["0-1", "4-5", "1-2"] }));
    assert_eq!(kept["record"], "0-1 1-2");

    let edit = |graph: &str, edit: Value| {
        server.ask(json!({ "ask": "edit", "at": { "graph": graph, "cuts": [0, 1] }, "edit": edit }))
    };
    let looped = json!({ "graph": "add(wheel:4; 0-1,2-2)", "kept": ["0-1", "1-2"] });
    assert_eq!(edit(up, json!({ "add": [2, 2] })), looped);
    let drawn = json!({ "graph": "after(board:1x2; a1-b1)", "kept": ["b1-c1"] });
    assert_eq!(edit("board:1x2", json!({ "remove": 0 })), drawn);
}

#[test]
fn a_record_of_a_board_may_be_in_either_notation() {
    let server = Server::start("");
    let at = |record| json!({ "graph": "board:2x2", "record": record });
    assert_eq!(server.position(at("1. b1 2. a2"))["record"], "a1-b1 a1-a2");
    server.refuses(json!({ "ask": "position", "at": at("b1 a2 b1") }), "move 3: `b1` is already");
}

#[test]
fn the_file_of_the_command_line_is_read_once_and_no_other_ever() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write("game.txt", "+---+---+---+\n| A |\n+---+   +   +\n");
    write("other.txt", "0 1\n1 2\n");
    write("moves", "0-1\n");
    let server = Server::start_in(folder.path(), "game.txt --to-move A --after d1d2 --port=0");
    write("game.txt", "0 1\n");

    let start = server.ask(json!({ "ask": "start" }));
    let position = server.position(start.clone());
    assert_eq!(position["score"], json!({ "P1": 1, "P2": 0 }));
    assert_eq!(position["command"], "dotbox moves --threads 1 game.txt --to-move A --after d1-d2");
    let edited = server.ask(json!({ "ask": "edit", "at": start, "edit": { "remove": 0 } }));
    assert_eq!(server.position(edited)["record"], "d1-d2");

    for graph in ["other.txt", "./game.txt", "loops(other.txt)", "cycle:3+\"other.txt\""] {
        server.refuses(json!({ "ask": "graph", "graph": graph }), "is read here");
    }
    for graph in ["moves", "loops(moves)", "-"] {
        server.refuses(json!({ "ask": "graph", "graph": graph }), "there is no family");
    }
    let at = json!({ "graph": "wheel:4", "record": "@moves" });
    server.refuses(json!({ "ask": "position", "at": at }), "`@moves` is not a string");
    for path in ["other.txt", "../other.txt"] {
        assert_eq!(
            server.send(&format!("GET /{path}"), &format!("Host: {}", server.host), "").0,
            404
        );
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start("");
    let (own, ask) = (format!("Host: {}", server.host), r#"{"ask":"start"}"#);
    let (status, head, page) = server.send("GET /", &own, "");
    assert!(status == 200 && head.contains("default-src 'self'") && page.contains("<title>dotbox"));
    let status = |headers: &str| server.send("POST /api", headers, ask).0;
    assert_eq!(status(&format!("{own}\r\nOrigin: http://{}", server.host)), 200);
    assert_eq!(status(&own.replace("127.0.0.1", "localhost")), 200);
    for host in [own.replace("127.0.0.1", "site.invalid"), "Host: 127.0.0.1:1".to_owned()] {
        assert_eq!((status(&host), server.send("GET /", &host, "").0), (403, 403));
    }
    for origin in ["http://site.invalid", "http://127.0.0.1:1", "null"] {
        assert_eq!(status(&format!("{own}\r\nOrigin: {origin}")), 403);
    }
    assert_eq!(server.send("GET /api", &own, ask).0, 404);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start("");
    assert_eq!(
        server.post(&" ".repeat(300_000)),
        (413, "a request may hold at most 256 KiB".into())
    );
    assert_eq!(server.post("{").0, 400);
    for (graph, cause) in [
        ("whel:5", "did you mean wheel:n?"),
        ("wheel:3..", "one graph at a time"),
        ("wheel:{n} for n=3 .. 900", "one graph at a time"),
        ("multigraphs:3", "one graph at a time"),
        ("complete:26", "too large to draw"),
        ("", "a graph is missing"),
    ] {
        server.refuses(json!({ "ask": "graph", "graph": graph }), cause);
    }
    for (cuts, cause) in [([0, 0], "not in play"), ([0, 99], "no such string")] {
        let at = json!({ "graph": "wheel:4", "cuts": cuts });
        server.refuses(json!({ "ask": "position", "at": at }), cause);
    }
    assert_eq!(server.position(json!({ "graph": "complete:1" }))["result"], "it is a tie, 0-0");
}

#[test]
fn it_starts_only_if_it_can_serve_and_ends_when_told() {
    dotbox("explore --no-open complete:26").is_refused("too large to draw");
    dotbox("explore --no-open wheel:4 --after 0-2").is_refused("is not a string");
    dotbox("explore --no-open --budget 100ms").exits(3);
    let server = Server::start("");
    let port = server.host.split_once(':').unwrap().1;
    dotbox(&format!("explore --no-open --port {port}")).is_refused("--port");
    #[cfg(unix)]
    assert!(!server.live.signal("TERM").is_done());
}
