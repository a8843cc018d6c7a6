"""Sentences that any sound ranker finds clearly hard or clearly easy."""

EASY = "The cat sat on the mat."
HARD = (
    "The committee that the auditors whom the ministry had appointed notwithstanding considerable "
    "parliamentary opposition subsequently reprimanded for procedural irregularities promulgated "
    "an idiosyncratic amortisation methodology."
)
HARDER = HARD.replace(
    "methodology.",
    "methodology, whose ostensibly unimpeachable actuarial presuppositions, which the "
    "plenipotentiaries whom it exonerated had vociferously repudiated, precipitated insolvency.",
)
OTHER_HARD = (
    "Phosphorylation of the kinases that the ligands which the hepatocytes ordinarily secrete "
    "under hypoxic conditions allosterically inhibit attenuates mitochondrial membrane "
    "permeability transition pore activation irrespective of cytosolic calcium concentration."
)
PLAIN = "The ministry chose the auditors. They told off the committee. The committee made a rule."
