//! Which words may be put before a class.

use crate::Model;
use crate::keyword::Keywords;
use crate::words::spell;

/// Lines of a language's code and then some nouns. Counts of words cannot tell these from names or the news.
const EVERYDAY: &str = include_str!("everyday.txt");

/// The starts of words about sex, drugs, violence and hatred, and of swearing, in the built-in languages.
const UNFIT: &str = "abort abus addict alcohol anal anus arse ass bastard bitch blood bomb boob booz breast bull butt \
    cock cocain condom corpse crap cum cunt damn dead death dick die dildo drug drunk dumb dyke erot fag fart fuck \
    gay gun hate hell heroin hitler homo hooker horn idiot incest jew jihad kill lesb lust molest moron murder \
    naked nazi negr nigg nipple nude orgas orgy penis pervert piss porn prick prostit pube puss queer racis rape \
    rapi retard screw semen sex shit shoot slav slut sperm stupid suck suicid terror tit tortur twat vagin \
    virgin vodka wank weapon weed whisk whore \
    asesin bite cabron caca cazz chatte chier coito cojon conna cono coño cul droga drogue encul fick figa foda fode \
    fotze godver gueule hoer hure joder kanker klote kut lul maric matar merd mierd moord mord mort muert nackt \
    neuk nique pendej polla porra puta pute puto salop scheiss sesso stronz toten troia tuer ucci verga viol \
    бля говн дерьм еб жоп мертв муда нарко пизд секс смерт сук трах уби хер хуе хуй шлюх";

/// The starts of common words that are names, or belong to party, creed, crime or private life.
const OUT_OF_PLACE: &str = "adult agony alice allen andre asian boyfriend china chris crazy crime democrat \
    discharge elton india islam italy james jesus obama perth ralph republican scotland texas trump \
    brasile calderon comunist cristobal esclav estupid honduras ladron martinez mexican migrant portug refugiad \
    autriche bordeaux cameroun caroline catholi francois montreal \
    albrecht bedrohung bundes chemnitz christen diebstahl holstein salzburg schlamp schwanger schwarze wolfsburg \
    berlusconi bruciat insult norvegia profugh rapiment singapore ungheria \
    flamengo gilberto goncalves gravidez mesquita pernambuco \
    bulgarije diefstal friesland geslacht hilversum hongarije kroatisch suriname vrouwtje \
    беларус герман заключен росси украин";

/// Whether a word in lower case is no name and has nothing to embarrass a teacher. It errs on the side of caution.
pub(crate) fn is_fit_for_class(word: &str) -> bool {
    !UNFIT.split_whitespace().chain(OUT_OF_PLACE.split_whitespace()).any(|start| word.starts_with(start))
}

/// Words to make keys of: a built-in language's plain nouns, or else a model's commonest words that are fit.
pub(crate) fn everyday_words(model: &Model) -> Vec<String> {
    /// Enough for some of every length.
    const COMMONEST: usize = 2000;
    let (code, alphabet) = (&model.info().code, model.alphabet());
    let lines = EVERYDAY.lines().filter_map(|line| line.strip_prefix(code.as_str())?.strip_prefix(' '));
    let is_spelled = |word: &&str| word.chars().all(|letter| alphabet.index(letter).is_some());
    let listed: Vec<String> =
        lines.flat_map(str::split_whitespace).filter(is_spelled).map(String::from).collect();
    if !listed.is_empty() {
        return listed;
    }
    let keywords = Keywords::of(model, false);
    let words = keywords.iter().map(|(word, _)| spell(word, alphabet));
    words.filter(|word| is_fit_for_class(word)).take(COMMONEST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages;

    #[test]
    fn every_listed_word_is_known_to_its_language() {
        for model in languages::ordinary(languages::all()) {
            let words = everyday_words(model);
            assert!((80..200).contains(&words.len()), "{model:?}");
            for word in words {
                let codes = word.chars().filter_map(|letter| model.alphabet().index(letter));
                assert!(model.tables().lexicon.walk(codes).is_some_and(|node| node.is_word()), "{word}");
            }
        }
    }
}
