from pairwright.solver.systems.dutch.wording import ARTICLES as ARTICLES
