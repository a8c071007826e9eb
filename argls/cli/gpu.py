"""`argls check-gpu`"""

import typer

from argls.devices import Task, record_passed, why_no_gpu
from argls.errors import ArglsError
from argls.extras import lacking
from argls.reports.phrases import one_line


def check_gpu() -> None:
    """Try each use of a GPU. The device `auto` takes the GPU only for those that pass."""
    if lack := why_no_gpu() or (lacking("gpu") and "the gpu extra is not installed"):
        print("\n".join(f"not run {task:<10}{lack}" for task in Task))
        raise typer.Exit(1)
    from argls.training.gpu_checks import CHECKS

    passed = []
    for task, (extra, check) in CHECKS.items():
        if lacking(extra):
            print(f"not run {task:<10}the {extra} extra is not installed")
            continue
        try:
            print(f"ok      {task:<10}{check('cuda')}")
            passed.append(task)
        except (ArglsError, RuntimeError) as error:
            print(f"FAILED  {task:<10}{one_line(str(error))}")
    record_passed(passed)
    raise typer.Exit(0 if len(passed) == len(Task) else 1)
