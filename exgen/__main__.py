from exgen.cli import run

if __name__ == "__main__":  # worker processes import this module too
    run()
