from argls.cli import main

main()
