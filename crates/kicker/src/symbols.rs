//! The flags that say what a cipher's symbols are.

use cryptkicker::Symbols;

#[derive(Debug, clap::Args)]
pub struct SymbolArgs {
    /// What counts as a cipher symbol
    #[arg(long, value_name = "KIND", value_enum, default_value_t = Kind::Auto)]
    symbols: Kind,

    /// Each symbol is a code of N characters, as 2 in 07151504
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    symbol_width: Option<u8>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    Auto,
    Letters,
    Characters,
    Numbers,
}

impl SymbolArgs {
    pub fn kind(&self) -> Symbols {
        match self.symbols {
            Kind::Auto => Symbols::Auto,
            Kind::Letters => Symbols::Letters,
            Kind::Characters => Symbols::Characters,
            Kind::Numbers => Symbols::Numbers,
        }
    }

    pub fn width(&self) -> Option<usize> {
        self.symbol_width.map(usize::from)
    }
}
