//! Rebuilds the binary when a file is added to the folders that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=themes");
}
