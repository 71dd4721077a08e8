//! Languages by name.

use cryptkicker::Model;

/// Takes a language's code or its name, in either case.
pub fn find<'m>(models: &'m [Model], wanted: &str) -> Option<&'m Model> {
    let is_wanted = |name: &&String| name.to_lowercase() == wanted.to_lowercase();
    models.iter().find(|model| [&model.info().code, &model.info().name].iter().any(is_wanted))
}

/// The codes and names of some languages, for a message.
pub fn list(models: &[Model]) -> String {
    let describe = |model: &Model| {
        let (code, name) = (&model.info().code, &model.info().name);
        if code == name { code.clone() } else { format!("{code} ({name})") }
    };
    // A model's file may come from anyone.
    models.iter().map(describe).collect::<Vec<_>>().join(", ").replace(char::is_control, "\u{fffd}")
}
