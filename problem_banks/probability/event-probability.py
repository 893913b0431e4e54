from exgen.theory.probability.events import venn as venn
