//! Pipes, bad lines and encodings.

use std::io::{self, Read};

use dotbox_graph::formats::{Origin, Reader, parse_line};

use crate::{options, read, spelt};

fn pipe(source: impl Read + Send + 'static) -> Reader<'static> {
    Reader::new("pipe", source, Origin::Pipe, &options(""))
}

/// A pipe whose writer has gone quiet.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input than it needs")
    }
}

#[test]
fn a_slow_pipe_yields_what_it_has() {
    for text in [
        "Bw\n",
        "Bw\r",
        ">>graph6<<Bw\n",
        ":BcN\n",
        "3 2  0 1 2 1 2 1\n",
        "graph { a -- b -- c -- a }\n",
        "3\n011\n101\n110\n",
        "\nGraph 1, order 3.\n  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1;\n",
    ] {
        let record = pipe(text.as_bytes().chain(Stalled)).next().unwrap().unwrap();
        assert_eq!(record.graph.string_count(), 3, "{text}");
    }
}

#[test]
fn an_empty_pipe_or_a_lone_header_is_no_graphs() {
    assert_eq!(pipe(io::empty()).count(), 0);
    assert!(read(">>graph6<<", "").unwrap().is_empty());
}

#[test]
fn a_stream_goes_on_after_a_bad_line_but_no_increment_does() {
    let items = pipe(&b"B!\nBw\n;\nE?\n;\n\0\nC~\n"[..]);
    let lines: Vec<_> =
        items.map(|item| item.map(|it| it.graph.string_count()).map_err(|e| e.line())).collect();
    let bad = |line| Err(Some(line));
    assert_eq!(lines, [bad(1), Ok(3), Ok(3), bad(4), bad(5), bad(6), Ok(6)]);
}

#[test]
fn an_overlong_line_is_refused_before_it_ends() {
    let mut reader = pipe(b"Bw\n".chain(io::repeat(b'?').take(17 << 20)).chain(&b"\nC~\n"[..]));
    assert!(reader.next().unwrap().is_ok());
    let error = reader.next().unwrap().unwrap_err();
    assert!(error.to_string().contains("longer than"), "{error}");
    assert_eq!(reader.next().unwrap().unwrap().name, "C~");
    assert!(pipe(io::repeat(b'?')).next().unwrap().is_err());
}

#[test]
fn every_line_has_a_code_that_stands_alone() {
    let records = read(">>sparse6<<:CwI\r\n;ov\r\n;y\r\nC~ \r\n", "").unwrap();
    let codes: Vec<_> = records.iter().map(|record| record.name.as_str()).collect();
    assert_eq!((codes[0], codes[3]), (":CwI", "C~"));
    for (record, code) in records.iter().zip(codes) {
        assert_eq!(spelt(&parse_line(code).unwrap()), spelt(&record.graph));
    }
}

#[test]
fn utf16_needs_its_mark_and_may_not_lose_a_character() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let mut text: Vec<_> = "\u{feff}a,𝔸\r\n𝔸,č\r\n".encode_utf16().flat_map(bytes).collect();
        assert_eq!(spelt(&read(&text, "").unwrap()[0].graph), "a~𝔸 𝔸~č");
        assert!(read(&text[2..], "").unwrap_err().to_string().contains("save it as UTF-8"));
        text.pop();
        assert!(read(&text, "").unwrap_err().to_string().contains("UTF-16"));
    }
}

#[test]
fn bytes_that_are_no_utf8_keep_labels_apart() {
    let graph = &read(b"caf\xe9,caf\xe8\ncaf\xe8,\x80\n", "").unwrap()[0].graph;
    assert_eq!(spelt(graph).replace('\u{fffd}', "?"), "caf?E9~caf?E8 caf?E8~?80");
    let mixed = read(b"caf\xe9,a\na,caf\xc3\xa9\n", "").unwrap_err();
    assert!(mixed.to_string().contains("one vertex, or two"), "{mixed}");
    let latin2 = std::fs::read(crate::fixture("awkward/latin2.graphml")).unwrap();
    assert_eq!(spelt(&read(latin2, "").unwrap()[0].graph), "ł~b");
}

#[test]
fn a_cut_archive_is_no_shorter_graph() {
    let packed = std::fs::read(crate::fixture("awkward/k4.g6.gz")).unwrap();
    assert!(read(&packed[..packed.len() - 4], "").unwrap_err().to_string().contains("cannot read"));
    assert_eq!(read([&packed[..], &packed].concat(), "").unwrap().len(), 2);
    assert_eq!(read([&packed[..], &[0; 512]].concat(), "").unwrap().len(), 1);
    assert!(read([&packed[..], b"\0\0C~"].concat(), "").is_err());
}

#[test]
fn planar_code_may_have_either_order_of_bytes_under_a_plain_header() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let path = [3, 2, 0, 1, 3, 0, 2, 0].into_iter().flat_map(bytes);
        let file: Vec<_> = b">>planar_code<<\0".iter().copied().chain(path).collect();
        assert_eq!(spelt(&read(file, "").unwrap()[0].graph), "1~2 2~3");
    }
}

#[test]
fn an_endless_graph_is_refused_at_the_limit() {
    let row = |n: usize| format!("{n} {}\n", n + 1);
    let edges: String = (0..70_000).map(row).collect();
    let error = pipe(io::Cursor::new(edges).chain(Stalled)).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("limit"), "{error}");
}
