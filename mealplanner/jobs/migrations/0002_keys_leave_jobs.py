from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("repeats", "0002_earlier_keys"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="job",
            name="one_job_a_key",
        ),
        migrations.RemoveField(
            model_name="job",
            name="idempotency_key",
        ),
    ]
