-- Watches and trips the product from inside the throwaway database, so that it needs no hooks of its own.
CREATE SCHEMA faults;

-- Every change of a job's status, and every claim.
CREATE TABLE faults.moves (
    id bigserial, job bigint, root bigint, was text, became text, was_due timestamptz, worker text,
    at timestamptz DEFAULT clock_timestamp()
);

-- A transaction that reaches its household's place waits there until the test unlocks it, or breaks.
-- A place is 'claim', 'ledger', or a pattern for the message of an event.
CREATE TABLE faults.traps (household bigint PRIMARY KEY, place text, breaks bool);

CREATE FUNCTION faults.reach(whose bigint, here text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE trap faults.traps;
BEGIN
    SELECT * INTO trap FROM faults.traps WHERE household = whose AND here LIKE place;
    IF trap.breaks THEN
        RAISE 'Broken on purpose';
    ELSIF FOUND THEN
        PERFORM pg_advisory_xact_lock_shared(0, whose::int);
    END IF;
END $$;

CREATE FUNCTION faults.job_moved() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO faults.moves (job, root, was, became, was_due, worker) VALUES (
        NEW.id, coalesce(NEW.parent_id, NEW.id), OLD.status, NEW.status, OLD.due_at,
        current_setting('application_name')
    );
    IF NEW.epoch > OLD.epoch THEN
        PERFORM faults.reach(NEW.household_id, 'claim');
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER moved AFTER UPDATE ON jobs_job FOR EACH ROW
    WHEN (NEW.status <> OLD.status OR NEW.epoch <> OLD.epoch) EXECUTE FUNCTION faults.job_moved();

CREATE FUNCTION faults.event_written() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM faults.reach(household_id, NEW.data ->> 'message') FROM jobs_job WHERE id = NEW.job_id;
    RETURN NULL;
END $$;
CREATE TRIGGER written AFTER INSERT ON jobs_event FOR EACH ROW EXECUTE FUNCTION faults.event_written();

CREATE FUNCTION faults.call_closed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM faults.reach(NEW.household_id, 'ledger');
    RETURN NULL;
END $$;
CREATE TRIGGER closed AFTER UPDATE ON llm_modelcall FOR EACH ROW EXECUTE FUNCTION faults.call_closed();
