import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.ggp.base.util.game.Game;
import org.ggp.base.util.statemachine.MachineState;
import org.ggp.base.util.statemachine.Move;
import org.ggp.base.util.statemachine.StateMachine;
import org.ggp.base.util.statemachine.implementation.prover.ProverStateMachine;

/** The peer of gdl.py: prints the states a second that the prover makes in a count, and in random games. */
public class Prover {
    static final StateMachine machine = new ProverStateMachine();

    public static void main(String[] arguments) throws Exception {
        String rules = Game.preprocessRulesheet(Files.readString(Path.of(arguments[0])));
        machine.initialize(Game.createEphemeralGame(rules).getRules());
        int depth = Integer.parseInt(arguments[1]);
        System.out.println(warmRate(() -> count(machine.getInitialState(), depth)) + " " + warmRate(Prover::play));
    }

    /** A job of over two seconds has warmed the JVM enough by itself, and is not run again. */
    static double warmRate(Callable<Long> job) throws Exception {
        double[] first = timed(job), last = first[1] > 2 ? first : timed(job);
        return last[0] / last[1];
    }

    /** States and CPU seconds, over whole jobs for at least a second. */
    static double[] timed(Callable<Long> job) throws Exception {
        var clock = ManagementFactory.getThreadMXBean();
        long start = clock.getCurrentThreadCpuTime(), states = 0;
        while (clock.getCurrentThreadCpuTime() - start < 1e9) states += job.call();
        return new double[] {states, (clock.getCurrentThreadCpuTime() - start) / 1e9};
    }

    static long count(MachineState state, int depth) throws Exception {
        if (depth == 0 || machine.isTerminal(state)) return 0;
        long states = 0;
        for (List<Move> moves : machine.getLegalJointMoves(state)) {
            states += 1 + count(machine.getNextState(state, moves), depth - 1);
        }
        return states;
    }

    /** A long game is cut short at two seconds, or the prover would take minutes over one. */
    static long play() throws Exception {
        long states = 0, end = System.nanoTime() + 2_000_000_000L;
        MachineState state = machine.getInitialState();
        for (; !machine.isTerminal(state) && System.nanoTime() < end; states++) state = machine.getRandomNextState(state);
        return states;
    }
}
