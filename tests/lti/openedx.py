"""Open edX's own LTI views, served with stand-ins for the rest of it: its course store and its users.

Run with a folder and the tool's login, launch and keys addresses. It prints its registration as a line of JSON.
"""

import json
import sys
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import django
from django.conf import settings
from django.http import HttpResponseRedirect, JsonResponse

COURSE = "course-v1:Example+Theory+2027"
BLOCK = "block-v1:Example+Theory+2027+type@lti_consumer+block@homework"
LEARNERS = 230

urlpatterns = []


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, *_):
        pass


def set_up(folder, url):
    apps = ["django.contrib.auth", "django.contrib.contenttypes", "config_models", "rest_framework", "lti_consumer"]
    settings.configure(
        SECRET_KEY="test",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=apps,
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/edx.db"}},
        MIGRATION_MODULES={app.rpartition(".")[2]: None for app in apps},
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
        MIDDLEWARE=[f"{__name__}.anybody"],
        LOGGING={"version": 1, "handlers": {"e": {"class": "logging.StreamHandler"}}, "root": {"handlers": ["e"]}},
        USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
        LMS_ROOT_URL=url,
        PLATFORM_NAME="Example",
        STATIC_URL="/static/",
    )
    django.setup()
    from django.core.management import call_command

    call_command("migrate", run_syncdb=True, verbosity=0)


def anybody(respond):
    return lambda request: setattr(request, "user", None) or respond(request)


def main(folder, login, launch, keys):
    server = make_server("127.0.0.1", 0, None, Server, Quiet)
    set_up(folder, f"http://127.0.0.1:{server.server_port}")
    from django.core.wsgi import get_wsgi_application
    from django.urls import include, path
    from lti_consumer import api, models
    from lti_consumer.data import Lti1p3LaunchData
    from lti_consumer.plugin import compat, views
    from opaque_keys.edx.keys import UsageKey

    gradebook = {}
    block = SimpleNamespace(
        weight=1, display_name="Homework", has_score=True, is_past_due=lambda: False, max_score=lambda: 1
    )
    block.scope_ids, block.lti_1p3_passport_id = SimpleNamespace(usage_id=BLOCK), None
    block.set_user_module_score = lambda user, score, *_: gradebook.update({user: score})
    compat.load_enough_xblock = compat.load_block_as_user = lambda _: block
    compat.get_user_from_external_user_id = str
    compat.user_has_studio_write_access = lambda *_: True
    compat.merge_course_forum_roles = lambda *_: None
    compat.get_course_members = lambda _: {
        id: {"id": id, "external_id": f"user-{id}", "roles": ["student" if id else "instructor"]}
        for id in range(LEARNERS + 1)
    }
    views.LtiNrpsContextMembershipViewSet.attach_external_user_ids = lambda *_: None

    configuration = models.LtiConfiguration.objects.create(
        version="lti_1p3",
        config_store="CONFIG_ON_DB",
        location=UsageKey.from_string(BLOCK),
        lti_1p3_passport=models.Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=keys),
        lti_1p3_oidc_url=login,
        lti_1p3_launch_url=launch,
        lti_advantage_enable_nrps=True,
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_deep_linking_launch_url=launch,
    )

    def data(id):
        role, config = "student" if id else "instructor", configuration.config_id
        return Lti1p3LaunchData(id + 1, role, config, BLOCK, external_user_id=f"user-{id}", context_id=COURSE)

    urlpatterns.extend(
        [
            path("api/", include("lti_consumer.plugin.urls")),
            path("open/<int:id>", lambda _, id: HttpResponseRedirect(api.get_lti_1p3_content_url(data(id)))),
            path("pick", lambda _: HttpResponseRedirect(api.get_lti_1p3_launch_start_url(data(0), True))),
            path("gradebook", lambda _: JsonResponse(gradebook)),
        ]
    )
    server.set_app(get_wsgi_application())
    print(json.dumps(api.get_lti_1p3_launch_info(data(0)) | {"issuer": settings.LMS_ROOT_URL}), flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
