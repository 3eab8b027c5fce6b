from tierce.cli import main

main()
