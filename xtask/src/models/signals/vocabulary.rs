//! What sets signallers' German apart. The lists come from general knowledge, and not from any set of messages.

/// The ways to spell each digit, as often as each is used.
pub const DIGITS: [&str; 10] =
    ["null null nul", "eins", "zwo", "drei", "vier", "fuenf fuenf funf", "sechs", "sieben", "acht", "neun"];

/// A comma, a question mark, brackets and a dash.
pub const MARKS: &str = "y y y yy frage fragez ud klam kk strich";

/// Words of conversation, which wordfreq's subtitles are full of.
pub const CHATTY: &str = "ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen mein meine meinen meiner \
    dein deine sein seine seinen seiner ihre ihren ihrer man ja nein mal so doch was wie warum bin bist hab habe hast \
    hatte war waere wuerde gibt einfach schon immer gut viel sehr ganz etwas nichts denn also eigentlich vielleicht \
    wirklich leben liebe menschen jahr jahre jahren frau kinder welt dass weil aber oder wenn auch sich";

/// Words that a telegram often does without.
pub const SPARED: &str = "der die das den dem des ein eine einen einem einer eines ist sind hat haben und zu als \
    diese dieser dieses kann wurde werden";

pub const ABBREVIATIONS: &str = "abt div rgt regt btl komp kp pz inf art flak pak pi nachr aufkl kdr kdo gen kps ak aok \
    stuf hstuf ostuf oblt ltn hptm uffz offz fw km kol mun verpfl san battr mot roem nr qu ia ib ic gef std str \
    noerdl suedl oestl westl feindl eig bzw betr lkw pkw kfz cbm mg fdl vvv uuu bdu fdu sm kptlt flott adm";

pub const MILITARY: &str = "
    armee korps armeekorps division divisionen brigade regiment regiments bataillon abteilung kompanie batterie zug gruppe
    kampfgruppe vorausabteilung stab staffel kolonne kolonnen tross trosse einheit einheiten verband verbaende truppe
    truppen teile kraefte reserve infanterie artillerie panzer pioniere flieger aufklaerung spaehtrupp sicherung
    general oberst major hauptmann leutnant offizier offiziere mann kommandeur kommandant befehlshaber fuehrer fuehrung
    chef quartiermeister befehl befehle befohlen auftrag absicht meldung meldungen melden meldet gemeldet tagesmeldung
    morgenmeldung abendmeldung funkspruch spruch funk verbindung antwort lage standort gefechtsstand unterkunft quartier
    feind feindes feindlich feindliche feindlicher gegner angriff angriffe angreifen angegriffen gegenangriff abwehr
    abgewehrt widerstand kampf gefecht feuer beschuss stellung stellungen linie front flanke abschnitt raum einsatz
    eingesetzt vorstoss vormarsch marsch abmarsch marschiert rueckzug angetreten antreten erreicht erreichen genommen
    besetzt geraeumt gesichert vernichtet zerstoert gesprengt gesperrt verlegt verlegen eingetroffen eintreffen
    unterstellt zugefuehrt zufuehren abholen abgeholt verbleibt folgt folgen erbeten erbitte erbittet bitte benoetigt
    verluste gefallen tote verwundet verwundete vermisst gefangene beute staerke bestand bedarf ausfall ausfaelle
    munition betriebsstoff verpflegung nachschub versorgung ersatz geraet waffen geschuetze fahrzeuge wagen werkstatt
    lazarett lager ausgabe empfang transport schuss minen
    strasse strassen weg wege bruecke bahn bahnhof fluss ufer wald hoehe dorf ort ortsausgang ausgang kreuzung flugplatz
    nord sued ost west norden sueden osten westen noerdlich suedlich ostwaerts oestlich westlich nordost nordwest suedost
    suedwest richtung rechts links kilometer meter
    heute morgen gestern abend nacht frueh mittag sofort dringend bisher spaeter voraussichtlich unveraendert stark
    schwach eigene keine kein
    an an an von von bei bei nach nach ueber ueber in in im bis bis ab am um mit auf aus fuer zur zum vor gegen durch wo
    boot boote flottille geleitzug dampfer zerstoerer kreuzer schiff hafen kurs fahrt grad quadrat seemeilen fuehlung
    gesichtet versenkt torpedo wasserbomben einlaufen auslaufen tauchen wetter wind see sicht nebel regen luftdruck";
