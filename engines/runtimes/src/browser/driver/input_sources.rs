//! The user's actions as WebDriver's input sources, a form that BiDi shares.

use serde_json::{Value, json};

use super::control::Action;

pub(super) fn input_sources(action: Action) -> Value {
    let mouse = |steps: &[Value]| {
        let parameters = json!({ "pointerType": "mouse" });
        json!([{ "type": "pointer", "id": "mouse", "parameters": parameters, "actions": steps }])
    };
    let move_to = |x, y| json!({ "type": "pointerMove", "x": x, "y": y, "duration": 0 });
    let button = |step| json!({ "type": step, "button": 0 });
    match action {
        Action::Move(x, y) => mouse(&[move_to(x, y)]),
        Action::Click(x, y) => mouse(&[move_to(x, y), button("pointerDown"), button("pointerUp")]),
        Action::Press(key) => {
            let steps = ["keyDown", "keyUp"].map(|step| json!({ "type": step, "value": key.webdriver }));
            json!([{ "type": "key", "id": "keyboard", "actions": steps }])
        }
    }
}
