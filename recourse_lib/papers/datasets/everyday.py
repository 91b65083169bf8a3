"""The three tables as a person meets them: in plain words, and with constraints that they would accept."""

from typing import Any

from recourse_lib.base.schema import Caption

# The levels of `education` in the UCI files, which `education-num` counts from 1.
SCHOOLING = (
    *("none", "preschool", "grades 1–4", "grades 5–6", "grades 7–8", "grade 9", "grade 10", "grade 11", "grade 12"),
    *("high school", "some college", "vocational associate", "academic associate", "bachelor's", "master's"),
    *("professional school", "doctorate"),
)

CAPTIONS = {
    "age": Caption("age", "years"),
    "fnlwgt": Caption("census weight"),
    "education-num": Caption("education", words=SCHOOLING),
    "capital-gain": Caption("capital gain", "$"),
    "capital-loss": Caption("capital loss", "$"),
    "hours-per-week": Caption("hours per week"),
    "marital-status": Caption("marital status"),
    "native-country": Caption("native country"),
    "workclass": Caption("employer"),
    "two_year_recid": Caption("rearrested within two years", words=("no", "yes")),
    "priors_count": Caption("prior offences"),
    "length_of_stay": Caption("time in jail", "days"),
    "c_charge_degree": Caption("charge", words=("felony", "misdemeanour")),
    "RevolvingUtilizationOfUnsecuredLines": Caption("share of credit limit used"),
    "NumberOfTime30-59DaysPastDueNotWorse": Caption("payments 30–59 days late"),
    "NumberOfTime60-89DaysPastDueNotWorse": Caption("payments 60–89 days late"),
    "NumberOfTimes90DaysLate": Caption("payments 90 or more days late"),
    "DebtRatio": Caption("debt payments ÷ income"),
    "MonthlyIncome": Caption("monthly income", "$"),
    "NumberOfOpenCreditLinesAndLoans": Caption("open loans and credit lines"),
    "NumberRealEstateLoansOrLines": Caption("property loans"),
    "NumberOfDependents": Caption("dependants"),
}

# Options of `Schema.infer`, on top of the paper's frozen features. No table of the paper uses them.
# The past is frozen, which leaves nothing of COMPAS.
CONSTRAINTS: dict[str, dict[str, Any]] = {
    "adult": {
        "frozen": ["marital-status"],
        "increase_only": ["education-num", "capital-gain"],
        "decrease_only": ["capital-loss"],
        "ranges": {"capital-gain": (0, 20_000), "hours-per-week": (20, 60)},
        "rules": ["`capital-gain` == 0 or `capital-loss` == 0"],  # they are two sides of one balance
    },
    "compas": {"frozen": ["two_year_recid", "priors_count", "length_of_stay", "c_charge_degree"]},
    "credit": {
        "frozen": [
            "NumberOfTime30-59DaysPastDueNotWorse",
            "NumberOfTime60-89DaysPastDueNotWorse",
            "NumberOfTimes90DaysLate",
        ],
        "increase_only": ["MonthlyIncome"],
        "decrease_only": [
            "RevolvingUtilizationOfUnsecuredLines",
            "DebtRatio",
            "NumberOfOpenCreditLinesAndLoans",
            "NumberRealEstateLoansOrLines",
        ],
        "ranges": {
            "MonthlyIncome": (0, 15_000),
            "RevolvingUtilizationOfUnsecuredLines": (0, 2),
            "DebtRatio": (0, 2),
            "NumberOfOpenCreditLinesAndLoans": (1, 60),
        },
    },
}
