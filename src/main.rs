fn main() -> std::process::ExitCode {
    dire_dojo::run()
}
