"""Django settings. What an operator can change is listed in docs/configuration.md."""

import hashlib
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url

from mealplanner import __version__, home
from mealplanner import environment as env

home.load_environment()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Security

SECRET_KEY = home.secret_key()
DEBUG = env.flag("MEALPLANNER_DEBUG")
# Not the operator's to set: the launcher passes `--host` on in this.
BIND_HOST = env.text("MEALPLANNER_BIND_HOST", "127.0.0.1")
PUBLIC_URL = env.address("MEALPLANNER_URL", with_path=False)
if PUBLIC_URL:
    ALLOWED_HOSTS = [*home.LOOPBACK_HOSTS, urlsplit(PUBLIC_URL).hostname or ""]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
else:
    # On a home network the machine is reached by names and addresses that we cannot know.
    ALLOWED_HOSTS = [*home.LOOPBACK_HOSTS] if BIND_HOST in home.LOOPBACK_HOSTS else ["*"]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Both would bind other names under the operator's domain, which is not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Cookies ignore ports, so two homes on one machine would sign each other out.
SESSION_COOKIE_NAME = "sessionid_" + hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:6]
SESSION_COOKIE_AGE = 90 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
CSRF_FAILURE_VIEW = "mealplanner.web.error_pages.stale_form"

AUTH_USER_MODEL = "households.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"

OIDC_ISSUER = env.address("MEALPLANNER_OIDC_ISSUER")
OIDC_CLIENT_ID = env.text("MEALPLANNER_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = env.text("MEALPLANNER_OIDC_CLIENT_SECRET")
env.together("MEALPLANNER_OIDC_ISSUER", "MEALPLANNER_OIDC_CLIENT_ID")

# Django

INSTALLED_APPS = [
    "mealplanner.web.admin_site.Admin",
    "mealplanner.households",  # Before auth, whose `changepassword` it replaces.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "mealplanner.repeats",
    "mealplanner.jobs",
    "mealplanner.llm",
    "recipes",
    "plans",
    "groceries",
    "mealplanner.household_data",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "mealplanner.web.middleware.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "mealplanner.web.middleware.Admission",
    "mealplanner.repeats.middleware.SafeToRepeat",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "mealplanner.web.middleware.Refusals",
]
AUTHENTICATION_BACKENDS = ["mealplanner.households.authentication.PasswordBackend"]
ROOT_URLCONF = "mealplanner.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "mealplanner.web.components"],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DATABASES = {"default": dj_database_url.parse(home.database_url(), engine="mealplanner.database")}
DATABASES["default"].setdefault("OPTIONS", {}).update(
    connect_timeout=5,
    pool={
        "min_size": 1,
        "max_size": 16,
        "timeout": 10,
        # The pool closes one spare connection in this time, and each costs Postgres some 5 MB.
        "max_idle": 10,
        # The pool doubles its pause between tries for five minutes. Starting over keeps it at two seconds.
        "reconnect_timeout": 3,
        "reconnect_failed": lambda pool: pool.check(),
    },
)
REDIS_URL = home.redis_url()
# Each has a pool of its own. Eight of them and a worker stay within the 200 connections of our Postgres.
WEB_PROCESSES = env.count("MEALPLANNER_WEB_PROCESSES", 1, most=8)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "ours": {
            "()": "mealplanner.logs.Formatter",
            "as_json": env.choice("MEALPLANNER_LOG_FORMAT", ("text", "json")) == "json",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "ours"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django logs each 4xx with its path, and some paths are secret links.
        "django": {"level": "ERROR", "handlers": []},
        **{name: {"level": "INFO"} for name in ("mealplanner", "recipes", "plans", "groceries")},
    },
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "mealplanner.households.authentication.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["mealplanner.web.api.JsonBody"],
    "DEFAULT_RENDERER_CLASSES": ["mealplanner.web.api.JsonAnswer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "mealplanner.web.api.AnyAccept",
    "DEFAULT_SCHEMA_CLASS": "mealplanner.web.schema.Schema",
    "EXCEPTION_HANDLER": "mealplanner.web.api_errors.answer_error",
    "COERCE_DECIMAL_TO_STRING": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Mealplanner",
    "VERSION": __version__,
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["mealplanner.web.schema.drop_patch_defaults"],
    "SWAGGER_UI_DIST": "SIDECAR",
    # A string is taken as JavaScript. This names an object in static/js/api-docs.js.
    "SWAGGER_UI_SETTINGS": "viewerSettings",
    "DESCRIPTION": (
        "Make a token in [Settings](/settings), and send it as `Authorization: Bearer …`. "
        "A request that you try here is real: it acts as that token, or else as whoever is signed in.\n\n"
        "- Routes take and return JSON, and have no trailing slash. Another household’s id answers 404.\n"
        "- A request that starts a job waits for it a while, and answers 202, with the same body, "
        "if it is still under way.\n"
        "- A refusal has a status from 400 to 429 and changes nothing. Its `fields` name what is wrong."
    ),
    "TAGS": [
        {"name": name, "description": description}
        for name, description in {
            "Household": "Who eats, what they may not, and the household's settings.",
            "Recipes": "The shared library and the household's own, with computed allergens and nutrition.",
            "Foods": "How ingredient lines are read, and what the household has taught the catalogue.",
            "Plans": "A plan is a draft until accepted. Each change is checked for allergies and diets.",
            "Meals": "The accepted meals by date, whichever plan made them.",
            "Pantry": "What is in the kitchen, and what could be cooked from it.",
            "Shopping": "Lists that follow their meals, with amounts added up and sorted by aisle.",
            "Destinations": "Reminders apps to which a list can be sent.",
            "Discovery": "From a craving or a link to items on a list, one question at a time.",
            "Jobs": "Long work, such as a plan or an import. The request that starts a job answers with it.",
        }.items()
    ],
}

# The language model

OPENAI_API_KEY = env.text("OPENAI_API_KEY")
OPENAI_BASE_URL = env.address("OPENAI_BASE_URL")
MODEL = env.text("MEALPLANNER_MODEL", "gpt-6-luna")
MODEL_API = env.choice("MEALPLANNER_MODEL_API", ("auto", "responses", "chat"))
MODEL_REASONING = env.choice(
    "MEALPLANNER_MODEL_REASONING", ("auto", "none", "minimal", "low", "medium", "high", "xhigh", "max")
)
MODEL_CONCURRENCY = int(env.number("MEALPLANNER_MODEL_CONCURRENCY", 42, least=1))
MODEL_TIMEOUT = env.number("MEALPLANNER_MODEL_TIMEOUT", 30, least=0.1)
# Seconds to wait for a server that answers nobody. A limit by the minute must have time to lift.
MODEL_PATIENCE = 90.0
MODEL_WATCHED_PATIENCE = 10.0
MODEL_FIRST_GAP = 0.5
# US dollars per million tokens: input, cached input, output, input that is written to the cache.
MODEL_PRICES: dict[str, tuple[float, ...]] = {
    "gpt-6-luna": (0.10, 0.01, 0.50, 0.125),
    "gpt-4o-mini": (0.15, 0.075, 0.60, 0.15),
    "text-embedding-3-small": (0.02, 0.02, 0, 0.02),
}
if _prices := env.numbers("MEALPLANNER_MODEL_PRICES", counts=(3, 4)):
    # Unless it has a price of its own, a cache write costs what other input does.
    MODEL_PRICES[MODEL] = (*_prices, _prices[0])[:4]
# What a budget counts for any other model.
MODEL_ASSUMED_PRICES = (10, 10, 50, 10)
MODEL_MONTHLY_BUDGET = env.number("MEALPLANNER_MODEL_BUDGET", 5, least=0)
# For one household, in ten minutes.
MODEL_REQUESTS = int(env.number("MEALPLANNER_MODEL_REQUESTS", 120, least=4))
EMBEDDINGS = env.choice("MEALPLANNER_EMBEDDINGS", ("local", "openai"))

# Addresses that users give

ALLOW_PRIVATE_HOSTS = env.words("MEALPLANNER_ALLOW_PRIVATE_HOSTS")
OFFLINE = env.flag("MEALPLANNER_OFFLINE")
SEARXNG_URL = env.address("MEALPLANNER_SEARXNG_URL")

# Calls to higher layers

MERGE_FOLLOWERS = [
    "plans.meals.merged_recipes.follow",
    "groceries.lists.merged_recipes.follow",
    "plans.routines.changed_recipes.follow",
]
# Each is called with a `household`, a `shared` recipe, and the `copy` that it has just made of it.
COPY_FOLLOWERS = [
    "plans.meals.merged_recipes.follow_copy",
    "groceries.lists.merged_recipes.follow_copy",
    "plans.routines.changed_recipes.follow_copy",
]
# Each is called with a recipe that its household is about to delete.
REMOVAL_FOLLOWERS = ["plans.routines.changed_recipes.follow_removal"]
# Each is called with a household in which someone's daily target has changed or gone.
TARGET_FOLLOWERS = ["plans.editing.changed_targets.follow"]
# Each is called with a plan that is about to be deleted.
PLAN_FOLLOWERS = ["groceries.lists.deleted_plans.outlive_plan"]
# Is called with a phrase to avoid and a household's id, and says what the phrase names.
AVOID_READER = "recipes.library.eaters.reading_of"
# Is called with a household, and gives its accepted meals that no longer fit.
CONFLICT_FINDER = "plans.calendar.conflicts.conflicts_of"
# The chat calls these to change the shopping list, to undo that, and to say what is on it.
LIST_ADDER = "groceries.lists.from_chat.add"
LIST_TICKER = "groceries.lists.from_chat.tick"
LIST_REMOVER = "groceries.lists.from_chat.remove"
LIST_WITHDRAWER = "groceries.lists.from_chat.withdraw"
LIST_READER = "groceries.lists.from_chat.in_words"

# Jobs

PRUNERS = [
    "mealplanner.jobs.pruning.old_rows",
    "mealplanner.repeats.models.old_rows",
    "plans.planning.pruning.old_rows",
    "recipes.importing.shares.old_rows",
]
JOB_HANDLERS = {
    "prune": "mealplanner.jobs.pruning.prune",
    "discovery": "groceries.discovery.steps.run_discovery",
    "check_destination": "groceries.destinations.accounts.check_destination",
    "send_list": "groceries.destinations.syncing.send_list",
    "embed": "recipes.embeddings.refresh.embed_recipes",
    "import": "recipes.importing.job.run_import",
    "household_import": "mealplanner.household_data.importing.job.run_import",
    "photos": "recipes.importing.linked_photos.fetch_linked_photos",
    "reanalyse": "recipes.library.reanalysis.reanalyse_recipes",
    "suggest_foods": "recipes.teaching.suggestions.suggest_foods",
    "plan": "plans.pipeline.orchestrator.run_plan",
    "chat": "plans.chat.conversation.answer_message",
    "chunk": "plans.pipeline.chunks.run_chunk",
}
# Called with the job as it ends, however it ends, in the same transaction.
JOB_ENDINGS = dict.fromkeys(["import", "household_import"], "recipes.importing.uploads.discard")
JOB_RETRY_CHECK = "mealplanner.llm.allowance.count_retry"
JOB_LEASE_SECONDS = 15.0
# Five minutes at the default timeout, and longer for a slower model.
JOB_PATIENCE_SECONDS = max(300.0, 10 * MODEL_TIMEOUT)
JOB_SWEEP_SECONDS = 2.0
# Threads start on demand and mostly wait for the model. There are many, so that a short job
# never queues behind other households' recipes.
WORKER_THREADS = 256
