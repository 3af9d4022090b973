use dotbox_graph::Margin;
use dotbox_run::rows::{Column, Format, RowWriter};

fn table(format: Format, rows: &[(&str, Option<i32>)]) -> String {
    let mut out = Vec::new();
    let columns = [Column::text("the_graph"), Column::number("margin")];
    let mut writer = RowWriter::new(&mut out, format, columns);
    for &(name, margin) in rows {
        writer.row([name.into(), margin.map(Margin).into()]).unwrap();
    }
    writer.finish().unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn each_format_keeps_numbers_and_gaps() {
    let rows = [("bipartite:2,3", Some(-3)), ("k", None)];
    let lines = |format| table(format, &rows).lines().map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(lines(Format::Text), ["the_graph      margin", "bipartite:2,3      -3", "k"]);
    assert_eq!(lines(Format::Csv), ["the_graph,margin", "\"bipartite:2,3\",-3", "k,"]);
    assert_eq!(
        lines(Format::Json),
        [r#"{"the_graph":"bipartite:2,3","margin":-3}"#, r#"{"the_graph":"k","margin":null}"#]
    );
    assert_eq!(
        lines(Format::Markdown),
        [r"| the\_graph | margin |", "| --- | ---: |", "| bipartite:2,3 | -3 |", "| k |  |"]
    );
    assert_eq!(
        lines(Format::Latex).join(" "),
        concat!(
            r"\begin{tabular}{lr} \toprule the\_graph & margin \\ \midrule ",
            r"bipartite:2,3 & $-3$ \\ k &  \\ \bottomrule \end{tabular}"
        )
    );
}

#[test]
fn a_table_without_rows_keeps_its_header() {
    assert_eq!(table(Format::Csv, &[]), "the_graph,margin\n");
    assert_eq!(table(Format::Json, &[]), "");
}

#[test]
fn no_format_lets_a_control_code_through() {
    let label = "a\u{1b}[2J\r\n\u{9b}\u{7f}\u{202e}b";
    for format in [Format::Text, Format::Csv, Format::Json, Format::Markdown, Format::Latex] {
        let text = table(format, &[(label, None)]);
        assert!(text.chars().all(|c| c == '\n' || matches!(c, ' '..='~')), "{text:?}");
        assert_eq!(text.lines().count(), table(format, &[("a", None)]).lines().count());
    }
    let json: serde_json::Value = table(Format::Json, &[(label, None)]).parse().unwrap();
    assert_eq!(json["the_graph"], label);
}

#[test]
fn text_is_never_a_formula_or_markup() {
    for (format, text, row) in [
        (Format::Csv, "=1+1", "'=1+1,"),
        (Format::Csv, " -x", "' -x,"),
        (Format::Csv, "@", "@,"),
        (Format::Csv, "a-b", "a-b,"),
        (Format::Markdown, "<b>|*[x]", r"| &lt;b&gt;\|\*\[x\] |  |"),
        (Format::Latex, r"[\x{%}--&", r"{[}\textbackslash{}x\{\%\}-{}-\& &  \\"),
    ] {
        let table = table(format, &[(text, None)]);
        assert!(table.lines().any(|line| line == row), "{table}");
    }
}

#[test]
fn a_spreadsheet_that_splits_at_semicolons_finds_no_formula() {
    let mut out = Vec::new();
    let mut writer = RowWriter::new(&mut out, Format::Csv, ["a", "b"].map(Column::text));
    writer.row(["x;=1+1;".into(), "y;=2; \"@3;z".into()]).unwrap();
    writer.finish().unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), "a,b\n\"x;=1+1;\",\"y;'=2;' \"\"@3;z\"\n");
}

#[test]
fn latex_sets_paragraphs_beneath_their_rows_within_the_line() {
    let mut out = Vec::new();
    let columns = [Column::text("a"), Column::paragraph("note"), Column::wide("b")];
    let mut writer = RowWriter::new(&mut out, Format::Latex, columns);
    writer.row(["x", "All 100% of it.", "y"].map(Into::into)).unwrap();
    writer.row(["z", "", "v,w"].map(Into::into)).unwrap();
    writer.finish().unwrap();
    let expected = r"\par\medskip{\footnotesize\tabcolsep=2.5pt \hrule height\heavyrulewidth\smallskip
\noindent\begin{tabular}{p{\dimexpr\linewidth*1/3-2\tabcolsep\relax}p{\dimexpr\linewidth*2/3-2\tabcolsep\relax}}
\raggedright a & \raggedright b \tabularnewline
\end{tabular}\par\smallskip
\hrule height\lightrulewidth\smallskip
\noindent\begin{tabular}{p{\dimexpr\linewidth*1/3-2\tabcolsep\relax}p{\dimexpr\linewidth*2/3-2\tabcolsep\relax}}
\raggedright x & \raggedright y \tabularnewline
\multicolumn{2}{p{\dimexpr\linewidth*3/3-2\tabcolsep\relax}}{\raggedright\leftskip=1em \emph{note:} All 100\% of it.} \tabularnewline
\end{tabular}\par\smallskip
\noindent\begin{tabular}{p{\dimexpr\linewidth*1/3-2\tabcolsep\relax}p{\dimexpr\linewidth*2/3-2\tabcolsep\relax}}
\raggedright z & \raggedright v,\allowbreak{}w \tabularnewline
\end{tabular}\par\smallskip
\hrule height\heavyrulewidth}
";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}
