fn main() -> std::process::ExitCode {
    ninefold::run()
}
