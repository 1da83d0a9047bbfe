from pairwright.service.jobs.repository import Jobs
from pairwright.service.jobs.repository import find_job as find_job

JobDesk = Jobs
