"""Record what R prints for each analysis."""

from r_reference.analyses import SCRIPTS, output_of, r_output

version = output_of("Rscript", "--vanilla", "-e", "cat(R.version.string)")
for script in SCRIPTS:
    script.with_suffix(".out").write_text(f"# {version}\n{r_output(script)}", encoding="utf-8")
