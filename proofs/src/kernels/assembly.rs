//! Expands the directives that the Thumb kernels use: conditions, macros, repeats and symbols.

use std::collections::HashMap;

/// A label such as `2:`, or a mnemonic and its operands without brackets or braces.
pub struct Instruction {
    pub name: String,
    pub operands: Vec<String>,
}

pub fn expand(text: &str) -> Vec<Instruction> {
    let mut expander = Expander::default();
    expander.read(text);
    expander.program
}

/// An expression, whose operators have spaces around them.
pub fn evaluate(text: &str) -> i64 {
    let text = text.trim().trim_start_matches('#');
    for operator in [" && ", " == ", " & ", " >> ", " * "] {
        if let Some((a, b)) = text.split_once(operator) {
            let (a, b) = (evaluate(a), evaluate(b));
            return match operator.trim() {
                "&&" => (a != 0 && b != 0).into(),
                "==" => (a == b).into(),
                "&" => a & b,
                ">>" => a >> b,
                _ => a * b,
            };
        }
    }
    match (text.strip_prefix('!'), text.strip_prefix("0x")) {
        (Some(rest), _) => (evaluate(rest) == 0).into(),
        (_, Some(digits)) => i64::from_str_radix(digits, 16).unwrap(),
        _ => text.parse().unwrap(),
    }
}

#[derive(Default)]
struct Expander {
    program: Vec<Instruction>,
    symbols: Vec<(String, i64)>,
    /// The parameters and the body of each.
    macros: HashMap<String, (Vec<String>, String)>,
    /// For each open `.if`: whether this branch is taken, and whether any has been.
    conditions: Vec<(bool, bool)>,
}

impl Expander {
    fn read(&mut self, text: &str) {
        let lines = text
            .lines()
            .map(|line| line.split('@').next().unwrap().trim());
        let mut lines = lines.filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            let (name, operands) = self.split(line);
            let mut body_until = |end| {
                let body: Vec<_> = lines.by_ref().take_while(|&line| line != end).collect();
                body.join("\n")
            };
            match name.as_str() {
                ".if" => {
                    self.conditions.push((false, false));
                    self.branch(evaluate(&operands[0]) != 0);
                }
                ".elseif" => self.branch(evaluate(&operands[0]) != 0),
                ".else" => self.branch(true),
                ".endif" => drop(self.conditions.pop()),
                _ if self.conditions.iter().any(|&(taken, _)| !taken) => {}
                ".set" => (self.symbols).push((operands[0].clone(), evaluate(&operands[1]))),
                ".macro" => {
                    let (name, parameters) = self.split(&operands.join(","));
                    self.macros.insert(name, (parameters, body_until(".endm")));
                }
                ".purgem" => drop(self.macros.remove(&operands[0])),
                ".irp" => {
                    let body = body_until(".endr");
                    for argument in operands[1..].chunks(1) {
                        self.read_with(&body, &operands[..1], argument);
                    }
                }
                _ => match self.macros.get(&name).cloned() {
                    Some((parameters, body)) => self.read_with(&body, &parameters, &operands),
                    None => self.program.push(Instruction { name, operands }),
                },
            }
        }
    }

    fn read_with(&mut self, body: &str, parameters: &[String], arguments: &[String]) {
        let put =
            |body: String, (name, value): (_, &String)| body.replace(&format!("\\{name}"), value);
        self.read(&parameters.iter().zip(arguments).fold(body.into(), put));
    }

    fn branch(&mut self, holds: bool) {
        let (taken, any) = self.conditions.last_mut().unwrap();
        (*taken, *any) = (holds && !*any, holds || *any);
    }

    fn split(&self, line: &str) -> (String, Vec<String>) {
        let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
        let put =
            |text: String, (name, value): &(String, i64)| text.replace(name, &value.to_string());
        let rest = (self.symbols.iter()).fold(rest.replace(['[', ']', '{', '}'], ""), put);
        let operands = rest.split(',').map(|operand| operand.trim().into());
        (name.into(), operands.collect())
    }
}
