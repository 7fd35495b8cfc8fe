from cardgolf.frontends.cli import main

main()
