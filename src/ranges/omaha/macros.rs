//! The short names for common patterns.

/// A name, and the text that it stands for.
pub type Macro = (&'static str, &'static str);

/// The macros that stand for one card of a term.
pub const CARDS: [Macro; 6] = [
    ("$R", "[A-T]"),
    ("$F", "[K-J]"),
    ("$M", "[T-7]"),
    ("$Z", "[6-2]"),
    ("$L", "[A,8-2]"),
    ("$W", "[A,5-2]"),
];

/// The macros that narrow the term before them, or else all hands.
pub const FILTERS: [Macro; 9] = [
    ("$ds", "xxyy"),
    ("$ss", "xxyz"),
    ("$np", "*!RR"),
    ("$op", "RRON"),
    ("$tp", "RROO"),
    ("$nt", "*!RRR"),
    ("$0g", "AKQJ-"),
    ("$1g", "AKQT-,AKJT-,AQJT-"),
    ("$2g", "AKQ9-,AKT9-,AJT9-"),
];

/// The endings of a whole hand of ranks and stars: double-suited, single-suited and rainbow.
pub const ENDINGS: [Macro; 3] = [("ds", "xxyy"), ("ss", "xxyz!xxyy"), ("r", "wxyz")];
