//! Links the static library that pkg-config knows as `pairbatch-static`.

use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=PKG_CONFIG_PATH");
    let found = Command::new("pkg-config")
        .args(["--libs", "pairbatch-static"])
        .output()
        .expect("pkg-config must be installed");
    assert!(
        found.status.success(),
        "install pairbatch, or set PKG_CONFIG_PATH to its build/lib/pkgconfig"
    );
    for flag in String::from_utf8_lossy(&found.stdout).split_whitespace() {
        if let Some(folder) = flag.strip_prefix("-L") {
            println!("cargo::rustc-link-search=native={folder}");
            println!("cargo::rerun-if-changed={folder}/libpairbatch_static.a");
        } else if let Some(library) = flag.strip_prefix("-l") {
            println!("cargo::rustc-link-lib={library}");
        }
    }
}
