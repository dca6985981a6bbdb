"""From a sheet and a request to a forecast's report, for the command line and the ribbon alike."""

from collections.abc import Iterable
from dataclasses import replace

from slopewise.addin.files.progress import progress_bar
from slopewise.addin.forecast_columns import ForecastColumns
from slopewise.addin.tables import Grid, Request, TableData, read_table
from slopewise.core.forecast import Forecast, for_reading
from slopewise.core.forecast.groups import forecast_groups
from slopewise.core.report import Report
from slopewise.core.report.forecast import forecast_report, group_forecast_report


def without_groups(request: Request) -> tuple[Request, str | None]:
    """The request less its `by` option, and the column that it names."""
    return replace(request, options=replace(request.options, by=())), next(iter(request.options.by), None)


def read_series(sheets: Grid | Iterable[Grid], request: Request, columns: ForecastColumns) -> TableData:
    options = request.options
    columns = replace(columns, options=options)
    table = read_table(
        sheets, replace(request, x=columns.names, options=for_reading(options)), columns.choose
    )
    return table._replace(repeat=replace(table.repeat, options=options))


def report_forecast(table: TableData, periods: int, by_group: bool, *, date1904: bool = False) -> Report:
    """With `by_group`, the table's last predictor names the groups."""
    data, options = table.dataset, table.repeat.options
    if by_group:
        with progress_bar("Forecasting") as progress:
            groups = forecast_groups(data, periods, options, progress)
        return group_forecast_report(groups, table.source, date1904=date1904)
    return forecast_report(Forecast(data, periods, options), table.source, date1904=date1904)
