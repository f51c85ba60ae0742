//! `bindgen MODULE FOLDER` is `wasm-bindgen --target web --out-dir FOLDER MODULE`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}
