//! SQIsign's second round, which the program recognises and refuses.

use crate::shell::Shell;

#[test]
fn keys_and_signatures_of_round_2_are_named() {
    let shell = Shell::new();
    for (key_len, signature_len) in [(65, 148), (97, 224), (129, 292)] {
        shell.write("k", [&[0x80][..], &vec![0; key_len - 1]].concat());
        shell.write("m.sig", vec![0x80; signature_len]);
        shell
            .run("verify --key k m")
            .exits(2, "round 2, which is not supported");
        shell
            .run("inspect m.sig")
            .exits(2, "round 2, which is not supported");
    }
}
