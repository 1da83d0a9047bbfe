from pairwright.service.web.problems import NoSuchRoute as NoSuchRoute
from pairwright.service.web.problems import problem_of as problem_of
