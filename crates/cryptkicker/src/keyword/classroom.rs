//! Which words may be put before a class.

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

/// Whether a word in lower case has nothing to embarrass a teacher. It errs on the side of caution.
pub(crate) fn is_fit_for_class(word: &str) -> bool {
    !UNFIT.split_whitespace().any(|start| word.starts_with(start))
}
