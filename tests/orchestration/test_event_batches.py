"""Events are stored in batches. Dagster's own reader must find each under the id that others refer to."""

import dagster as dg

from tests.orchestration.test_buttons import STAGES
from tests.small_story import EDITED, write_story


def test_every_check_names_the_last_materialization_of_its_session(ui, folder):
    assert ui.run_job("boat") == "SUCCESS"
    write_story(folder, "boat", EDITED)
    assert ui.materialize(*STAGES, partition=(0, 2)) == "SUCCESS"

    for stage, name in (("transcript", "structure"), ("lint", "temporal")):
        key = dg.AssetKey(["boat", stage])
        sessions = dg.AssetRecordsFilter(key, asset_partitions=["0", "1", "2"])
        records = ui.instance.fetch_materializations(sessions, limit=50, ascending=True).records
        last = {each.partition_key: (each.storage_id, each.run_id, each.timestamp) for each in records}
        checks = ui.instance.event_log_storage.get_asset_check_execution_history(
            dg.AssetCheckKey(key, name), limit=50
        )
        targets = {}
        for check in checks:
            if check.evaluation:
                target = check.evaluation.target_materialization_data
                targets.setdefault(check.partition, (target.storage_id, target.run_id, target.timestamp))
        assert len(records) > len(last) == 3
        assert targets == last
