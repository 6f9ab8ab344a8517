//! Every setting of a corpus in one value, which a test or a fuzzer can vary.

use croupier::internal::{self, VectorLevel};
use croupier::{Columns, Corpus, Input, Notation, OnError, Rules, Run};

#[derive(Clone, Debug)]
pub struct Reading {
    pub rules: Rules,
    pub multi_deck: bool,
    pub columns: Option<Columns>,
    pub notation: Notation,
    pub on_error: OnError,
    pub level: VectorLevel,
    pub map: bool,
    pub threads: usize,
    pub chunk_size: usize,
}

impl Reading {
    pub fn new(rules: Rules) -> Reading {
        Reading {
            rules,
            multi_deck: false,
            columns: None,
            notation: Notation::Cards,
            on_error: OnError::Stop,
            level: VectorLevel::current(),
            map: false,
            threads: 1,
            chunk_size: 1 << 20,
        }
    }

    pub fn corpus(&self, input: Input) -> Corpus<'static> {
        let corpus = Corpus::new(self.rules, [input])
            .multi_deck(self.multi_deck)
            .columns(self.columns.clone())
            .notation(self.notation)
            .on_error(self.on_error)
            .map_files(self.map)
            .run(&Run::new().threads(self.threads));
        internal::tuned(corpus, self.level, self.chunk_size)
    }
}
