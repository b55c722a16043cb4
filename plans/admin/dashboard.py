from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse

from mealplanner.web.admin import admin_page
from plans.admin.charts import Chart
from plans.admin.statistics import planning_measures

PERIODS = (7, 30, 90)


@permission_required("plans.view_mealplan", raise_exception=True)
def dashboard(request: HttpRequest) -> HttpResponse:
    days = next((period for period in PERIODS if str(period) == request.GET.get("days")), 30)
    charts = [Chart(series) for series in planning_measures(days)]
    return admin_page(
        request, "plans/dashboard", title="Dashboard", charts=charts, days=days, periods=PERIODS
    )
