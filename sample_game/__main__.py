from sample_game.main import play

play(prog_name="python -m sample_game")
