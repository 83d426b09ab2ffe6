import { ClientList } from '#web/features/clients/client-list.tsx';

export default ClientList;
