//! Whatever `deal` writes, the command that it is meant for reads back with the same result.

use croupier::{Corpus, Dealer, Format, Game, Notation, Records, Seating, Spelling};
use itertools::{Itertools, iproduct};

use crate::common::{bytes, tables};

const DEALS: u64 = 70;
const SPELLINGS: [&str; 10] = ["Th", "TH", "10h", "10H", "T♥", "HT", "ids", "th", "H10", "♡10"];

/// Each record, without its file and line.
fn results(table: Seating, game: Game, written: &[u8], notation: Notation) -> Result<Vec<String>, String> {
    let (corpus, mut out) = (Corpus::new(game, [bytes(written)]).notation(notation), Vec::new());
    let records = Records::new(&mut out, Format::Csv);
    match table.seats {
        _ if table.is_two_hands() => corpus.judge(records).map(drop),
        1 => corpus.rank(records).map(drop),
        _ => corpus.showdown(records).map(drop),
    }
    .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out)
        .unwrap()
        .lines()
        .map(|record| record.splitn(3, ',').last().unwrap().to_owned())
        .collect())
}

#[test]
fn every_table_format_and_spelling_reads_back() {
    let guessed = iproduct!(1..=3, [(5, 0), (7, 0), (2, 3), (2, 5), (4, 3), (4, 5), (6, 4)]);
    let guessed = guessed.map(|(seats, (hole, board))| {
        Game::GUESSED.with_cards(hole).unwrap().seating(seats, Some(board)).unwrap()
    });
    let named = [1, 2, 3, 8, 23]
        .into_iter()
        .flat_map(tables)
        .filter(|table| table.game.name().parse::<Game>().unwrap().rules() == table.game.rules());
    for (table, seed) in guessed.chain(named).zip(0..) {
        let dealer = Dealer::seeded(table.game.rules(), table.cards(), seed)
            .unwrap()
            .run(&croupier::Run::new().threads(1));
        let written = |format, spelling| {
            let mut out = Vec::new();
            dealer.clone().spelling(spelling).write(0, DEALS, table, format, &mut out).unwrap();
            out
        };
        // Text shows its own sizes, so the reader is told no more than the game's name.
        let game = table.game.name().parse().unwrap_or(Game::GUESSED);
        let expected = results(table, game, &written(Format::Text, None), Notation::Cards);
        assert_eq!(expected.as_ref().map(Vec::len), Ok(1 + DEALS as usize), "{table:?}");

        let spellings =
            SPELLINGS.iter().map(|name| name.parse::<Spelling>().ok()).chain([None]).collect_vec();
        for (format, &spelling) in iproduct!([Format::Text, Format::Csv, Format::Json], &spellings) {
            let notation = spelling.map_or(Notation::Cards, Spelling::notation);
            assert_eq!(
                results(table, game, &written(format, spelling), notation),
                expected,
                "{table:?} {format:?} {spelling:?}"
            );
        }

        // An array does not say where its board begins.
        let is_whole = table.game.seating(table.seats, None) == Ok(table);
        if !table.game.is_guessed() && (is_whole || table.seats == 1) || table.is_two_hands() {
            let mut array = Vec::new();
            dealer.write_array(0, DEALS, &mut array).unwrap();
            assert_eq!(results(table, table.game, &array, Notation::Cards), expected, "{table:?}");
        }
    }
}
