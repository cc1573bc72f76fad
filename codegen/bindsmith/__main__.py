from bindsmith.cli import main

main(prog_name="bindsmith")
